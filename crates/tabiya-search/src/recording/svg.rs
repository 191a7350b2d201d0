//! A recording as an SVG picture.

use alloc::{format, string::String, vec, vec::Vec};

use super::Recording;

const COLUMN: usize = 72;
const ROW: usize = 90;
const MARGIN: usize = 40;

impl Recording {
    /// The tree as an SVG document: light boxes maximise, dark rounded ones minimise, and dashed
    /// moves were cut off. Each state has its window beneath it.
    pub fn to_svg(&self) -> String {
        let (xs, y) = (self.columns(), |index: usize| MARGIN + ROW * self.nodes[index].ply);
        let width = xs.iter().max().map_or(0, |x| x + MARGIN);
        let height = (0..xs.len()).map(y).max().map_or(0, |y| y + MARGIN);
        let (mut edges, mut boxes) = (String::new(), String::new());
        for (index, node) in self.nodes.iter().enumerate() {
            let (x, top) = (xs[index], y(index) - 13);
            if let Some(parent) = node.parent {
                let (from_x, from_y) = (xs[parent], y(parent) + 30);
                let dashes = if node.visit.is_some() { "none" } else { "4" };
                edges += &format!(
                    r##"<path d="M{from_x} {from_y}L{x} {top}" stroke="#999" stroke-dasharray="{dashes}"/>"##
                );
                let label = escape(&node.label);
                boxes += &format!(
                    r##"<text x="{}" y="{}" fill="#1f5fa8">{label}</text>"##,
                    x + 10,
                    top - 6
                );
            }
            boxes += &match node.visit {
                Some(visit) => {
                    let (fill, ink, radius) =
                        if visit.is_max { ("#ece4d0", "#000", 0) } else { ("#3a3a40", "#fff", 13) };
                    let (left, middle, below) = (x - 26, top + 18, top + 39);
                    let (score, window) = (self.score_text(index), visit.window_text());
                    format!(
                        r#"<rect x="{left}" y="{top}" width="52" height="26" rx="{radius}" fill="{fill}"/>
<text x="{x}" y="{middle}" fill="{ink}" font-size="14">{score}</text><text x="{x}" y="{below}">{window}</text>
"#
                    )
                }
                None => {
                    format!("<text x=\"{x}\" y=\"{}\" fill=\"#e0402f\">cut off</text>\n", top + 16)
                }
            };
        }
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="11" text-anchor="middle">
<path d="M0 0h{width}v{height}H0z" fill="#fff"/>{edges}
{boxes}</svg>
"##
        )
    }

    /// Leaves stand side by side, and every other node midway between its outermost children.
    fn columns(&self) -> Vec<usize> {
        let mut spans: Vec<Option<[usize; 2]>> = vec![None; self.nodes.len()];
        let is_leaf =
            |index: usize| self.nodes.get(index + 1).is_none_or(|next| next.parent != Some(index));
        let mut leaves = (0..self.nodes.len()).filter(|&index| is_leaf(index)).count();
        let mut xs = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            xs[index] = spans[index].map_or_else(
                || {
                    leaves -= 1;
                    MARGIN + COLUMN * leaves
                },
                |[left, right]| left.midpoint(right),
            );
            if let Some(parent) = node.parent {
                spans[parent].get_or_insert([xs[index]; 2])[0] = xs[index];
            }
        }
        xs
    }
}

/// Labels have no control characters, and stand only between tags.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "?")
}
