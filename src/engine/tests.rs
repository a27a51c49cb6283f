//! The levels as players.

use std::collections::HashSet;

use rand::seq::IndexedRandom;

use super::*;
use crate::game::testing::{TestRng, game, huddle, rng};
use crate::game::{Colour, Game, Outcome, Point, Rule, Situation, Size, Symmetry};
use crate::position::{Neighbourhood, Position, Threat};

fn engine(level: Level, seed: u64) -> Engine {
    Engine::new(level).with_seed(seed).with_threads(1)
}

fn quick() -> Limits {
    Limits::default().nodes(2000)
}

#[test]
fn every_level_makes_its_five_and_else_blocks() {
    let mut rng = rng(1);
    let mut checked = [0, 0];
    for seed in 0..400 {
        let game = huddle(&mut rng, Size::default(), Rule::ALL[seed as usize % 3], 30, 7);
        let fives = |colour| game.situation().five_points(colour).collect::<Vec<_>>();
        let (own, mut blocks) = (fives(game.to_move()), fives(!game.to_move()));
        blocks.retain(|&point| game.situation().ban(point).is_none());
        let wanted = if own.is_empty() { &blocks } else { &own };
        for level in Level::NAMED.into_iter().filter(|_| !wanted.is_empty()) {
            let point = engine(level, seed).choose_move(&game, quick()).unwrap();
            assert!(wanted.contains(&point), "{level} played {point} in {game:?}");
            checked[usize::from(own.is_empty())] += 1;
        }
    }
    assert!(checked.iter().all(|&count| count > 100), "{checked:?}");
}

fn self_play(level: Level, seed: u64, mut game: Game, plies: usize) -> Game {
    let mut engine = engine(level, seed);
    while let Some(point) =
        engine.choose_move(&game, quick()).filter(|_| game.moves().len() < plies)
    {
        game.play(point).unwrap();
    }
    game
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    for level in Level::all() {
        let play = |seed| self_play(level, seed, game(Rule::Freestyle, ""), 14).moves().to_vec();
        assert_eq!(play(0), play(0), "{level}");
        let games: HashSet<_> = (0..10).map(play).collect();
        assert!(games.len() >= 5, "{level} played {} different games", games.len());
    }
}

#[test]
fn every_level_finishes_legal_games_under_every_rule() {
    for (level, rule) in Level::NAMED
        .into_iter()
        .chain([Level::Ladder1, Level::Ladder7])
        .flat_map(|level| Rule::ALL.map(|rule| (level, rule)))
    {
        for (width, height) in [(5, 5), (6, 32), (15, 15)] {
            let empty = Game::new(Size::new(width, height).unwrap(), rule);
            let game = self_play(level, 7, empty, usize::MAX);
            assert!(game.outcome().is_some() || game.situation().legal_points().next().is_none());
            assert_eq!(game.foul(), None);
        }
    }
}

/// Makes and blocks fives, and otherwise plays at random beside a stone.
fn careless_move(game: &Game, rng: &mut TestRng) -> Point {
    let situation = game.situation();
    let five = |colour| situation.five_points(colour).next();
    let is_beside = |point: &Point| game.moves().iter().any(|stone| stone.distance(*point) == 1);
    let beside: Vec<_> = situation.legal_points().filter(is_beside).collect();
    let at_random = beside.choose(rng).copied().unwrap_or(game.size().centre());
    five(game.to_move()).or(five(!game.to_move())).unwrap_or(at_random)
}

#[test]
fn easy_beats_a_careless_player() {
    let mut rng = rng(2);
    let wins = (0..400).filter(|&seed| {
        let (mut easy, colour) = (engine(Level::Easy, seed), Colour::BOTH[seed as usize % 2]);
        let mut game = game(Rule::Freestyle, "");
        while game.outcome().is_none() {
            let point = match game.to_move() == colour {
                true => easy.choose_move(&game, quick()).unwrap(),
                false => careless_move(&game, &mut rng),
            };
            game.play(point).unwrap();
        }
        game.outcome() == Some(Outcome::Win(colour))
    });
    let wins = wins.count();
    println!("Easy won {wins} of 400");
    assert!(wins >= 380, "{wins} of 400");
}

#[test]
fn easy_answers_most_open_threes() {
    let mut rng = rng(3);
    let (mut threes, mut answered) = (0, 0);
    for seed in 0..3000 {
        let game = huddle(&mut rng, Size::default(), Rule::Freestyle, 17, 8);
        let mut position = Position::new(game.situation(), Neighbourhood::WITHIN_TWO);
        let has_open_three = position.opposing_threats().has(Threat::OpenFour)
            && !position.opposing_threats().has(Threat::Five)
            && position.static_win().is_none();
        let cells = position.candidates();
        let mut answers = |cell| {
            position.make(cell);
            let is_answered = !position.own_threats().has(Threat::OpenFour);
            position.undo();
            is_answered
        };
        if has_open_three && cells.iter().any(&mut answers) {
            let point = engine(Level::Easy, seed).choose_move(&game, quick()).unwrap();
            threes += 1;
            answered += usize::from(answers(point.into()));
        }
    }
    println!("Easy answered {answered} of {threes}");
    assert!(threes > 200 && 5 * answered >= 4 * threes, "{answered} of {threes}");
}

#[test]
fn a_panic_in_the_search_still_yields_the_block() {
    let game = game(Rule::Freestyle, "3,7 4,7 0,0 5,7 14,0 6,7 0,14 7,7");
    for (threads, thread_mode) in
        [(1, ThreadMode::DivideRoot), (2, ThreadMode::DivideRoot), (2, ThreadMode::WholeRoot)]
    {
        let mut engine = engine(Level::Max, 0).with_threads(threads);
        engine.set(Setting::ThreadMode(thread_mode));
        let request =
            Request { purpose: Purpose::Analysis, ..Request::new(game.situation(), quick()) };
        let report = engine.think(&request, &mut |_| panic!("a fault in mid-search")).unwrap();
        assert_eq!((report.best_move(), report.nodes), (Point::new(8, 7), 0));
        assert!(engine.think(&request, &mut |_| {}).unwrap().nodes > 0, "the next search works");
    }
}

#[test]
fn balanced_openings_are_legal_varied_and_even() {
    let openings: HashSet<_> = (0..6)
        .map(|seed| balanced_opening(&Situation::new(Size::default(), Rule::Renju), 5, seed, 8000))
        .collect();
    assert_eq!(openings.len(), 6);
    for moves in openings {
        let game = Game::with_moves(Size::default(), Rule::Renju, &moves).unwrap();
        let request = Request::new(game.situation(), Limits::default().nodes(20_000));
        let score = engine(Level::Max, 1).think(&request, &mut |_| {}).unwrap().best().score;
        assert!(moves.len() == 5 && score.0.abs() < 250, "{moves:?} scores {score}");
    }
}

fn lines_of(game: &Game, lines: usize, limits: Limits) -> Vec<Line> {
    let report =
        engine(Level::Max, 0).best_lines(game, lines, limits, &Interrupt::default(), &mut |_| {});
    report.unwrap().lines
}

#[test]
fn all_eight_forms_of_a_position_get_the_same_analysis() {
    let moves = [(7, 7), (7, 8), (7, 5), (6, 9)].map(|(x, y)| Point::new(x, y));
    for (size, limits) in [("15", Limits::default().depth(7)), ("17x12", quick())] {
        let size: Size = size.parse().unwrap();
        let expected = lines_of(&Game::with_moves(size, Rule::Renju, &moves).unwrap(), 3, limits);
        for symmetry in Symmetry::all() {
            let turned = |points: &[Point]| {
                points.iter().map(|&p| symmetry.point(p, size)).collect::<Vec<_>>()
            };
            let game = Game::with_moves(symmetry.size(size), Rule::Renju, &turned(&moves)).unwrap();
            let mirrored = expected.iter().map(|line| Line { moves: turned(&line.moves), ..*line });
            assert_eq!(lines_of(&game, 3, limits), mirrored.collect::<Vec<_>>(), "{symmetry:?}");
        }
    }
}

#[test]
fn a_line_is_whole_and_legal_wherever_the_search_is_stopped() {
    let start = game(Rule::Renju, "7,7");
    for nodes in (2000..12_000).step_by(250) {
        for line in lines_of(&start, 2, Limits::default().nodes(nodes)) {
            assert!(line.moves.len() >= 2.max(line.depth as usize / 2), "{nodes} nodes: {line:?}");
            let mut game = start.clone();
            line.moves.iter().for_each(|&point| game.play(point).unwrap());
        }
    }
}
