//! Hamsi's compression function on plain words.

use super::round::{WITHIN_ROWS, constant, diffuse, place, substitute};

pub(super) fn compress<const WORDS: usize, const LEN: usize>(
    chain: &mut [u32; WORDS],
    expanded: &[u8; LEN],
    last: bool,
) {
    let columns = WORDS / 2;
    // Pairs of message words and of chaining words alternate, as on a chessboard.
    let mut x = [[0; 8]; 4];
    for row in 0..4 {
        for column in 0..columns {
            let i = row * columns / 2 + column / 4 * 2 + column % 2;
            let message = u32::from_le_bytes(expanded.as_chunks().0[place(WORDS, i)]);
            x[row][column] = if (row + column / 2) % 2 == 0 { message } else { chain[i] };
        }
    }
    for round in 0..(3 * WORDS / 8) << usize::from(last) {
        let mut y = x;
        for i in 0..columns {
            [y[0][i], y[1][i], y[2][i], y[3][i]] =
                substitute(each!(|row| x[row][i] ^ constant(last, round, row, i)));
        }
        for i in 0..columns {
            let diagonal = diffuse(each!(|row| y[row][(i + row) % columns]));
            for row in 0..4 {
                x[row][(i + row) % columns] = diagonal[row];
            }
        }
        if columns == 8 {
            for (row, [a, b, c, d]) in x.iter_mut().zip(WITHIN_ROWS) {
                [row[a], row[b], row[c], row[d]] = diffuse([row[a], row[b], row[c], row[d]]);
            }
        }
    }
    for i in 0..WORDS {
        chain[i] ^= x[i / columns * 2][i % columns];
    }
}
