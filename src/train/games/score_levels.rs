//! Scores as they are stored. The steps are far finer than the noise of a short search.

use crate::engine::Score;

/// The last two are a win that some moves were not tried against, and a proved one. Stored games
/// depend on these.
const MAGNITUDES: [i32; 32] = [
    0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480, 512, 576, 640, 704,
    768, 832, 896, 960, 1024, 1280, 1536, 1792, 2048, 4096, 11_000, 15_000,
];
const TOP: i32 = MAGNITUDES.len() as i32 - 1;

/// `score` as it comes back from a file.
pub(crate) fn rounded(score: Score) -> Score {
    ScoreLevel::nearest(score).score()
}

/// An index into [`MAGNITUDES`], with the score's sign.
#[derive(Clone, Copy, Default)]
pub(super) struct ScoreLevel(i32);

impl ScoreLevel {
    pub(super) const COUNT: u32 = 2 * TOP as u32 + 1;

    pub(super) fn nearest(Score(score): Score) -> Self {
        let is_passed = |pair: &&[i32]| 2 * score.abs() > pair[0] + pair[1];
        Self(score.signum() * MAGNITUDES.windows(2).take_while(is_passed).count() as i32)
    }

    pub(super) fn score(self) -> Score {
        Score(self.0.signum() * MAGNITUDES[self.0.unsigned_abs() as usize])
    }

    pub(super) fn is_decided(self) -> bool {
        self.0.abs() >= TOP - 1
    }

    pub(super) fn for_opponent(self) -> Self {
        Self(-self.0)
    }

    /// Upwards, and round from the highest level to the lowest.
    pub(super) fn steps_from(self, other: Self) -> u32 {
        (self.0 - other.0).rem_euclid(Self::COUNT as i32) as u32
    }

    /// Reverses [`steps_from`](Self::steps_from).
    pub(super) fn after(self, steps: u32) -> Self {
        Self((self.0 + TOP + steps as i32) % Self::COUNT as i32 - TOP)
    }
}
