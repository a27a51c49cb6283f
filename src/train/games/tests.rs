//! Games come back whole, and no damage goes unnoticed.

use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::ranking::Ranking;
use super::recipe::Version;
use super::*;
use crate::game::Direction;
use crate::game::testing::rng;
use crate::train::tests::quick_games;

const RECIPE: Recipe =
    Recipe { seed: 1, nodes: 300, rule: Some(Rule::Freestyle), weights: 7, is_tuning: false };

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)).unwrap()
}

fn cause(file: &[u8]) -> String {
    format!("{:#}", GameFile::read(file).err().expect("an error"))
}

/// Six games in three blocks, and where each block starts.
fn three_blocks() -> (Vec<u8>, Vec<usize>) {
    let (mut file, mut starts) = (RECIPE.header(Version::Two), Vec::new());
    for games in quick_games()[..6].chunks(2) {
        starts.push(file.len());
        file.extend(blocks::encode(games).unwrap());
    }
    (file, starts)
}

fn four_games_of_format_1() -> Vec<u8> {
    let games = quick_games()[..4].iter().flat_map(version_1::encode);
    RECIPE.header(Version::One).into_iter().chain(games).collect()
}

#[test]
fn random_games_on_any_board_come_back_whole() {
    let mut rng = rng(1);
    let mut random_game = |n: usize| {
        let [width, height] = [(); 2].map(|()| *[5, 6, 15, 31, 32].choose(&mut rng).unwrap());
        let mut game = Game::new(Size::new(width, height).unwrap(), Rule::ALL[n % 5]);
        let mut turns = Vec::new();
        while game.outcome().is_none() {
            let point = Point::new(rng.random_range(0..width), rng.random_range(0..height));
            let searched = [MoveKind::Best, MoveKind::Exploration, MoveKind::Forced];
            let kind = if turns.len() < n % 7 {
                MoveKind::Opening
            } else {
                searched[rng.random_range(0..3)]
            };
            let has_score = matches!(kind, MoveKind::Best | MoveKind::Exploration);
            let score = rng.random_range(-16_000..=16_000) >> rng.random_range(0..8);
            let score = if has_score { rounded(Score(score)) } else { Score::DRAW };
            if game.play(point).is_ok() {
                turns.push(Turn { point, kind, score });
            }
        }
        let (size, rule, outcome) = (game.size(), game.rule(), game.outcome().unwrap());
        PlayedGame { number: rng.random(), size, rule, outcome, turns, judge: Judge::Engine }
    };
    let games: Vec<_> = (0..100).map(&mut random_game).collect();
    assert_eq!(columns::unpack(&columns::pack(&games).unwrap()).unwrap(), games);
}

#[test]
fn the_ranking_is_the_one_that_the_manual_describes() {
    for game in &quick_games()[..4] {
        let (mut ranking, mut board) = (Ranking::new(game.size), Game::new(game.size, game.rule));
        for turn in &game.turns {
            let weight = |point: Point| {
                let fives = Direction::ALL.into_iter().flat_map(|d| (-4..=0).map(move |n| (d, n)));
                let by_fives = fives.filter_map(|(direction, first)| {
                    let points = (first..first + 5).map(|n| game.size.step(point, direction, n));
                    let points: Vec<_> = points.collect::<Option<_>>()?;
                    let count = |c| points.iter().filter(|&&p| board.stone(p) == Some(c)).count();
                    match (count(board.to_move()), count(!board.to_move())) {
                        (own, 0) => Some([0, 3, 8, 24, 2000][own]),
                        (0, opposing) => Some([0, 1, 8, 24, 500][opposing]),
                        _ => None,
                    }
                });
                let recent = board.moves().iter().rev().zip([2, 1]);
                let near =
                    recent.map(|(&last, by)| by * (5 - i32::from(last.distance(point))).max(0));
                (by_fives.chain(near).sum::<i32>(), point.y, point.x)
            };
            let (played, empty) =
                (weight(turn.point), |&point: &Point| board.stone(point).is_none());
            let ahead = game.size.points().filter(empty).filter(|&point| weight(point) > played);
            assert_eq!(ranking.rank_of(turn.point) as usize, ahead.count());
            ranking.play(turn.point);
            board.play(turn.point).unwrap();
        }
    }
}

#[test]
fn rounding_keeps_verdicts_and_barely_moves_a_target() {
    let evaluations = (-6400..=6400).map(Score);
    let losses = (1..200).map(Score::loss_in).flat_map(|loss| [loss, loss.unproved()]);
    for score in evaluations.chain(losses.flat_map(|loss| [loss, -loss])) {
        let facts = |s: Score| (s.is_win(), s.is_loss(), s.is_open(), s.is_hopeless());
        assert_eq!(facts(rounded(score)), facts(score));
        assert!((rounded(score).training_target() - score.training_target()).abs() < 0.021);
    }
}

#[test]
fn every_changed_byte_is_reported_with_its_block() {
    let (whole, starts) = three_blocks();
    for place in MAGIC.len() + 2..whole.len() {
        let mut file = whole.clone();
        file[place] = file[place].wrapping_add(1).max(1);
        let start = starts.iter().rfind(|&&start| start <= place).unwrap_or(&0);
        // A last block that ends in a zero cannot be told from one that a power cut left.
        match GameFile::read(&file) {
            Ok(read) => assert!(read.is_cut_off && read.end == *start && *start == starts[2]),
            Err(_) => assert!(cause(&file).contains(&format!("at byte {start} is damaged"))),
        }
    }
    for version in [0, 1, 3] {
        let mut file = whole.clone();
        file[MAGIC.len()] = version;
        assert!(cause(&file).contains(if version == 1 { "damaged" } else { "reads 1 and 2" }));
    }
}

#[test]
fn a_cut_loses_the_last_block_and_is_noticed() {
    let (whole, starts) = three_blocks();
    for cut in starts[2] + 1..whole.len() {
        let zeroed = [&whole[..cut], &vec![0; whole.len() - cut]].concat();
        for file in [&whole[..cut], &zeroed].into_iter().filter(|&file| file != whole) {
            let read = GameFile::read(file).unwrap();
            assert!(read.is_cut_off && read.end == starts[2] && read.games == quick_games()[..4]);
        }
    }
    assert!(!GameFile::read(&whole).unwrap().is_cut_off);
    assert_eq!(GameFile::read(&[&whole[..], &[0; 512]].concat()).unwrap().games.len(), 6);
}

#[test]
fn a_cut_in_format_1_loses_the_last_game() {
    let whole = four_games_of_format_1();
    let count = |file: &[u8]| GameFile::read(file).unwrap().games.len();
    for cut in 3..30 {
        let rest = &whole[..whole.len() - cut];
        assert_eq!([count(rest), count(&[rest, &vec![0; cut]].concat())], [3, 3]);
    }
    assert_eq!(count(&[&whole[..], &[0; 512]].concat()), 4);
}

#[test]
fn a_length_that_overruns_a_file_of_format_1_does_not_pass_for_a_cut() {
    let mut file = four_games_of_format_1();
    file[29] = 3;
    assert!(cause(&file).contains("game 1 at byte 28 is damaged"), "{}", cause(&file));
}

#[test]
fn a_file_goes_on_in_its_own_format_after_a_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    for (whole, version) in [(three_blocks().0, 2), (four_games_of_format_1(), 1)] {
        for length in [20, whole.len() - 5] {
            std::fs::write(&path, &whole[..length]).unwrap();
            let (mut writer, old) = GameWriter::open(&path, RECIPE).unwrap();
            quick_games()[old.len()..8].iter().for_each(|game| writer.add(game.clone()).unwrap());
            writer.flush().unwrap();
            assert_eq!(GameFile::load(&path).unwrap().games, quick_games()[..8]);
            assert_eq!(std::fs::read(&path).unwrap()[MAGIC.len()], version);
        }
    }
}

#[test]
fn a_damaged_or_foreign_file_or_another_recipe_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (whole, starts)) = (folder.path().join("games"), three_blocks());
    let mut damaged = whole.clone();
    damaged[starts[1] + 20] ^= 1;
    for (file, recipe, cause) in [
        (&*whole, Recipe { seed: 2, ..RECIPE }, "played with seed 1"),
        (&*whole, Recipe { rule: None, ..RECIPE }, "played with the rule freestyle"),
        (&*damaged, RECIPE, "is damaged"),
        (b"my notes", RECIPE, "not a file of"),
    ] {
        std::fs::write(&path, file).unwrap();
        let error = GameWriter::open(&path, recipe).err().unwrap();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
        assert_eq!(std::fs::read(&path).unwrap(), file);
    }
}

#[test]
fn the_sample_of_format_1_reads_back_whole() {
    let file = sample("games-v1.bin");
    let games = GameFile::read(&file).unwrap().games;
    assert_eq!(games.len(), 3);
    assert_eq!(file[28..], games.iter().flat_map(version_1::encode).collect::<Vec<_>>());
}

#[test]
fn the_sample_of_format_2_reads_back_whole() {
    let GameFile { recipe, games, .. } = GameFile::read(&sample("games-v2.bin")).unwrap();
    assert_eq!((recipe.seed, recipe.nodes, recipe.rule), (2, 1000, None));
    let plain: Vec<_> = games.iter().flat_map(version_1::encode).collect();
    assert_eq!((games.len(), crc32fast::hash(&plain)), (40, 106_550_922));
}
