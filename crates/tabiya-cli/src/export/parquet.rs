//! Rows as a Parquet file, a group at a time.

use std::{io::Write, mem, sync::Arc};

use anyhow::Result;
use parquet::{
    basic::Compression,
    data_type::{ByteArrayType, DataType, DoubleType, Int64Type},
    file::{
        properties::WriterProperties,
        writer::{SerializedColumnWriter, SerializedFileWriter},
    },
    schema::parser::parse_message_type,
};

use super::rows::{Cell, Columns, Kind, Row};

/// A group is written when its rows take about this much memory.
const GROUP_BYTES: usize = 64 << 20;

pub(super) struct Writer {
    /// What it has written waits here until it is handed on.
    file: SerializedFileWriter<Vec<u8>>,
    columns: Columns,
    rows: Vec<Row>,
    bytes: usize,
}

impl Writer {
    pub(super) fn new(columns: Columns) -> Result<Writer> {
        let field = |&(name, kind)| match kind {
            Kind::Text => format!("optional binary {name} (STRING);"),
            Kind::Integer => format!("optional int64 {name};"),
            Kind::Seconds => format!("optional double {name};"),
        };
        let schema = parse_message_type(&format!(
            "message tabiya {{ {} }}",
            columns.iter().map(field).collect::<String>()
        ))?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let file = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties))?;
        Ok(Writer { file, columns, rows: Vec::new(), bytes: 0 })
    }

    pub(super) fn add(
        &mut self,
        rows: impl Iterator<Item = Row>,
        out: &mut dyn Write,
    ) -> Result<()> {
        for row in rows {
            let len = |cell: &Cell| {
                size_of::<Cell>() + if let Cell::Text(text) = cell { text.len() } else { 0 }
            };
            self.bytes += row.iter().map(len).sum::<usize>();
            self.rows.push(row);
        }
        if self.bytes >= GROUP_BYTES {
            self.write_group()?;
            out.write_all(&mem::take(self.file.inner_mut()))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> Result<()> {
        if !self.rows.is_empty() {
            self.write_group()?;
        }
        Ok(out.write_all(&self.file.into_inner()?)?)
    }

    fn write_group(&mut self) -> Result<()> {
        let (mut group, mut rows) = (self.file.next_row_group()?, mem::take(&mut self.rows));
        for (index, &(_, kind)) in self.columns.iter().enumerate() {
            let Some(column) = group.next_column()? else { break };
            let cells = rows.iter_mut().map(|row| mem::replace(&mut row[index], Cell::Null));
            match kind {
                Kind::Text => write_column::<ByteArrayType>(
                    column,
                    cells.map(|cell| {
                        if let Cell::Text(text) = cell {
                            Some(text.into_bytes().into())
                        } else {
                            None
                        }
                    }),
                ),
                Kind::Integer => write_column::<Int64Type>(
                    column,
                    cells.map(
                        |cell| if let Cell::Integer(number) = cell { Some(number) } else { None },
                    ),
                ),
                Kind::Seconds => write_column::<DoubleType>(
                    column,
                    cells
                        .map(|cell| if let Cell::Seconds(time) = cell { Some(time) } else { None }),
                ),
            }?;
        }
        group.close()?;
        self.bytes = 0;
        Ok(())
    }
}

fn write_column<T: DataType>(
    mut column: SerializedColumnWriter<'_>,
    cells: impl Iterator<Item = Option<T::T>>,
) -> Result<()> {
    let mut is_present = Vec::new();
    let values: Vec<_> =
        cells.inspect(|cell| is_present.push(i16::from(cell.is_some()))).flatten().collect();
    column.typed::<T>().write_batch(&values, Some(&is_present), None)?;
    Ok(column.close()?)
}
