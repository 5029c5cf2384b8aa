//! Fills holes smoothly from the ground round them, in time that grows only with the grid.

/// At each level of detail.
const SMOOTHING_PASSES: usize = 6;

/// Replaces each NaN. Every new height lies between the lowest and the highest that were there.
pub(super) fn fill(columns: usize, heights: &mut [f32]) {
    let holes: Vec<usize> = (0..heights.len()).filter(|&index| heights[index].is_nan()).collect();
    if holes.is_empty() {
        return;
    }
    if holes.len() == heights.len() {
        return heights.fill(0.0);
    }
    // A hole too wide to smooth across is narrower on a coarser grid, which gives a first guess.
    let (half_columns, mut half) = halve(columns, heights);
    fill(half_columns, &mut half);
    for &hole in &holes {
        heights[hole] = half[hole / columns / 2 * half_columns + hole % columns / 2];
    }
    let rows = heights.len() / columns;
    for &hole in std::iter::repeat_n(&holes, SMOOTHING_PASSES).flatten() {
        let (column, row) = (hole % columns, hole / columns);
        let neighbours = [
            hole - usize::from(column > 0),
            hole + usize::from(column + 1 < columns),
            hole - columns * usize::from(row > 0),
            hole + columns * usize::from(row + 1 < rows),
        ];
        heights[hole] = neighbours.iter().map(|&index| heights[index]).sum::<f32>() / 4.0;
    }
}

/// The mean of what is known in each square of four.
fn halve(columns: usize, heights: &[f32]) -> (usize, Vec<f32>) {
    let half_columns = columns.div_ceil(2);
    let mut squares = vec![(0.0, 0.0); half_columns * (heights.len() / columns).div_ceil(2)];
    for (row, heights) in heights.chunks(columns).enumerate() {
        for (column, height) in heights.iter().enumerate().filter(|(_, height)| !height.is_nan()) {
            let (sum, count) = &mut squares[row / 2 * half_columns + column / 2];
            *sum += height;
            *count += 1.0;
        }
    }
    (half_columns, squares.into_iter().map(|(sum, count)| sum / count).collect())
}
