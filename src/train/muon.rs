//! Muon (Jordan et al., 2024): a layer's step is its smoothed gradient, made orthogonal. So it
//! learns as fast from what its inputs seldom differ in as from what they all share.

/// The Newton-Schulz iteration's coefficients, which take any singular value near to 1.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
const ROUNDS: usize = 5;

/// Brings the singular values of `matrix`, which has rows of `width`, near to 1. A row of
/// zeros stays so.
#[inline(always)]
pub(super) fn orthogonalise(matrix: &mut Vec<f32>, width: usize) {
    let norm = matrix.iter().map(|x| x * x).sum::<f32>().sqrt().max(1e-9);
    matrix.iter_mut().for_each(|x| *x /= norm);
    for _ in 0..ROUNDS {
        let mut gram = vec![0.0; width * width];
        for row in matrix.chunks(width) {
            for (sums, &factor) in gram.chunks_mut(width).zip(row) {
                add(sums, row, factor);
            }
        }
        let [linear, cubic, quintic] = COEFFICIENTS;
        let mut polynomial = product(&gram, &gram, width);
        polynomial.iter_mut().zip(&gram).for_each(|(x, gram)| *x = quintic * *x + cubic * gram);
        polynomial.iter_mut().step_by(width + 1).for_each(|diagonal| *diagonal += linear);
        *matrix = product(matrix, &polynomial, width);
    }
}

#[inline(always)]
fn product(matrix: &[f32], square: &[f32], width: usize) -> Vec<f32> {
    let mut product = vec![0.0; matrix.len()];
    for (sums, row) in product.chunks_mut(width).zip(matrix.chunks(width)) {
        for (terms, &factor) in square.chunks(width).zip(row) {
            add(sums, terms, factor);
        }
    }
    product
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32], factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * factor);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weak_directions_come_out_as_strong_as_the_others_and_a_row_of_zeros_stays() {
        // Two orthogonal columns, of lengths 50 and 0.5.
        let mut matrix = vec![30.0, 0.4, 40.0, -0.3, 0.0, 0.0];
        orthogonalise(&mut matrix, 2);
        for (found, unit) in matrix.into_iter().zip([0.6, 0.8, 0.8, -0.6, 0.0, 0.0]) {
            assert!((found - unit).abs() <= 0.35 * f32::abs(unit), "{found}, not near {unit}");
        }
    }
}
