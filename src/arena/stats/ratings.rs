//! One rating for each player, from all the pairings at once (the Bradley-Terry model).

use super::{Estimate, Pairs, boundary, expected_score};

const MOST_SWEEPS: usize = 100_000;
/// No sample of games supports a rating this far out.
const FARTHEST: f64 = 100_000.0;

/// A player's opponents, with its games against each.
type Opponents = Vec<(usize, Pairs)>;

/// Rates `players` from the games of each pairing, seen from its first player. The weakest is 0.
/// An interval takes the other players' ratings as exact.
pub(crate) fn ratings(players: usize, pairings: &[([usize; 2], Pairs)]) -> Vec<Estimate> {
    let mut fields = vec![Opponents::new(); players];
    for &([first, second], pairs) in pairings {
        fields[first].push((second, pairs));
        fields[second].push((first, pairs.reversed()));
    }
    let elos = fit(&fields);
    fields.iter().zip(&elos).map(|(field, &elo)| with_interval(elo, field, &elos)).collect()
}

/// Zermelo's iteration. One imagined draw in each pairing keeps a clean sweep finite.
fn fit(fields: &[Opponents]) -> Vec<f64> {
    let mut strengths = vec![1.0; fields.len()];
    for _ in 0..MOST_SWEEPS {
        let mut largest_change: f64 = 0.0;
        for (player, field) in fields.iter().enumerate() {
            let (mut points, mut weight) = (0.0, 0.0);
            for &(opponent, pairs) in field {
                let games = 2.0 * pairs.count();
                points += games * pairs.score().unwrap_or(0.0) + 0.5;
                weight += (games + 1.0) / (strengths[player] + strengths[opponent]);
            }
            largest_change = largest_change.max((points / weight / strengths[player] - 1.0).abs());
            strengths[player] = points / weight;
        }
        if largest_change < 1e-9 {
            break;
        }
    }
    let weakest = strengths.iter().copied().fold(f64::INFINITY, f64::min);
    strengths.iter().map(|strength| 400.0 * (strength / weakest).log10()).collect()
}

fn with_interval(elo: f64, field: &Opponents, elos: &[f64]) -> Estimate {
    let all = field.iter().fold(Pairs::default(), |all, &(_, pairs)| all.joined(pairs));
    let score_at = |elo: f64| {
        let against = |&(opponent, pairs): &(usize, Pairs)| {
            pairs.count() * expected_score(elo - elos[opponent])
        };
        field.iter().map(against).sum::<f64>() / all.count()
    };
    let elo_for = |score: f64| {
        (score > 0.0 && score < 1.0)
            .then(|| boundary(-FARTHEST, FARTHEST, |elo| score_at(elo) < score))
    };
    let (low, high) = all.score_interval();
    Estimate { value: Some(elo), low: elo_for(low), high: elo_for(high) }
}
