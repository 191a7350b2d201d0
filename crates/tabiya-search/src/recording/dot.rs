//! A recording in Graphviz's DOT language.

use alloc::{format, string::String};

use super::Recording;

impl Recording {
    /// The tree for Graphviz: boxes maximise, ellipses minimise, and dashed moves were cut off.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph search {\n  ordering=out;\n");
        for (index, node) in self.nodes.iter().enumerate() {
            dot += &match node.visit {
                Some(visit) => {
                    let (score, shape) =
                        (self.score_text(index), if visit.is_max { "box" } else { "ellipse" });
                    format!(
                        "  n{index} [shape={shape}, label=\"{score}\\n{}\"];\n",
                        visit.window_text()
                    )
                }
                None => format!("  n{index} [shape=point, color=gray];\n"),
            };
            if let Some(parent) = node.parent {
                let label =
                    node.label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
                let style = if node.visit.is_some() { "solid" } else { "dashed" };
                dot += &format!("  n{parent} -> n{index} [label=\"{label}\", style={style}];\n");
            }
        }
        dot + "}\n"
    }
}
