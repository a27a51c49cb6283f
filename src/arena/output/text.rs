//! A summary for the terminal.

use std::fmt;

use super::tables::{TextRows, notes, tables, title};
use crate::arena::summary::Summary;
use crate::record::one_line;

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", one_line(&title(self)))?;
        tables(self).iter().try_for_each(|table| write_table(f, table))?;
        notes(self).iter().try_for_each(|note| writeln!(f, "{}", one_line(note)))
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, table: &TextRows) -> fmt::Result {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..table[0].len()).filter_map(width).collect();
    for row in table {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let cell = one_line(cell);
            let padding = " ".repeat(width - cell.chars().count());
            if column == 0 {
                write!(f, "{cell}{padding}")?
            } else {
                write!(f, "  {padding}{cell}")?
            }
        }
        writeln!(f)?;
    }
    writeln!(f)
}
