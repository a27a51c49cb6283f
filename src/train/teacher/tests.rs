use std::io::{BufReader, Read, Write};

use super::lessons::lessons;
use super::tree::Node;
use super::verdict::Verdict;
use super::wire::{self, CELL_BYTES, MOVES, OPINION_BYTES, Opinion};
use super::{TeacherPlay, send_lessons};
use crate::game::{Game, Outcome, Point, Rule, Size};
use crate::position::{Cell, CellSet, Neighbourhood, Position};
use crate::train::Dataset;
use crate::train::games::{Judge, MoveKind, PlayedGame};

/// Stands in for the teacher: it likes strong shapes, and finds every position even.
fn rule_of_thumb(board: &[u8], side: u8) -> Opinion {
    let points = Size::new(side, side).unwrap().points();
    let cells = points.zip(board.as_chunks::<CELL_BYTES>().0);
    let appeal = |pair: &u8| f32::from((pair >> 4).min(9).pow(2) + (pair & 15).min(9).pow(2));
    let moves = cells.filter(|(_, bytes)| bytes[4] % 2 == 1);
    let mut policy: Vec<(Cell, f32)> = moves
        .map(|(point, bytes)| {
            (point.into(), (bytes[..4].iter().map(appeal).sum::<f32>() / 20.0).exp())
        })
        .collect();
    policy.sort_by(|a, b| b.1.total_cmp(&a.1));
    policy.truncate(MOVES);
    let total: f32 = policy.iter().map(|(_, odds)| odds).sum();
    policy.iter_mut().for_each(|(_, odds)| *odds /= total);
    Opinion { value: 0.5, draw: 0.0, policy }
}

/// The side, the boards and the opinions.
fn receive(input: &mut impl Read) -> Option<(u8, Vec<u8>, Vec<u8>)> {
    let mut header = [[0; 4]; 3];
    input.read_exact(header.as_flattened_mut()).ok()?;
    let [side, boards, opinions] = header.map(|bytes| u32::from_le_bytes(bytes) as usize);
    let mut parts =
        [boards * wire::board_bytes(side as u8), opinions * OPINION_BYTES].map(|n| vec![0; n]);
    parts.iter_mut().for_each(|part| input.read_exact(part).unwrap());
    let [boards, opinions] = parts;
    Some((side as u8, boards, opinions))
}

/// The stored games, and the count of lessons that were sent.
fn self_play(
    batches: usize,
    teacher: impl Fn(&[u8], u8) -> Opinion + Send,
) -> anyhow::Result<(Vec<PlayedGame>, usize)> {
    let folder = tempfile::tempdir()?;
    let play = TeacherPlay { folder: folder.path().into(), seed: 1, visits: 6, batch: 8 };
    let ((mut questions, output), (input, answers)) = (std::io::pipe()?, std::io::pipe()?);
    let teach = move || {
        let (mut answers, mut answered, mut lessons) = (Some(answers), 0, 0);
        while let Some((side, boards, opinions)) = receive(&mut questions) {
            lessons += opinions.len() / OPINION_BYTES;
            answers = answers.filter(|_| answered < batches);
            if let Some(answers) = answers.as_mut().filter(|_| opinions.is_empty()) {
                let mut bytes = Vec::new();
                for board in boards.chunks(wire::board_bytes(side)) {
                    teacher(board, side).write(side, &mut bytes);
                }
                answers.write_all(&bytes).unwrap();
                answered += 1;
            }
        }
        lessons
    };
    std::thread::scope(|scope| {
        let teacher = scope.spawn(teach);
        play.run(BufReader::new(input), output)?;
        Ok((Dataset::load(&[folder.path().into()])?.into_games(), teacher.join().unwrap()))
    })
}

fn position(rule: Rule, moves: &[(u8, u8)]) -> Position {
    let points: Vec<_> = moves.iter().map(|&(x, y)| Point::new(x, y)).collect();
    let game = Game::with_moves(Size::default(), rule, &points).unwrap();
    Position::new(game.situation(), Neighbourhood::WIDE)
}

fn cell(x: u8, y: u8) -> Cell {
    Point::new(x, y).into()
}

fn board(position: &Position, moves: &CellSet) -> Vec<u8> {
    let mut board = vec![0; wire::board_bytes(15)];
    wire::write_board(position, moves, 15, &mut board);
    board
}

fn search(
    position: &mut Position,
    visits: usize,
    teacher: impl Fn(&Position, &CellSet) -> Opinion,
) -> Box<Node> {
    let Verdict::Open(moves) = Verdict::of(position) else { panic!("there is nothing to search") };
    let mut root = Node::from_opinion(teacher(position, &moves));
    for _ in 0..visits {
        let mut opinion = None;
        let ask =
            &mut |position: &Position, moves: &CellSet| opinion = Some(teacher(position, moves));
        if let Some(path) = (!root.is_settled).then(|| root.visit(None, position, ask)).flatten() {
            root.answer(&path, opinion.unwrap());
        }
    }
    root
}

#[test]
fn games_are_legal_and_whole_and_each_is_both_stored_and_taught() {
    let (games, taught) = self_play(4000, rule_of_thumb).unwrap();
    for rule in Rule::ALL {
        assert!(games.iter().any(|game| game.rule == rule), "no game of {rule}");
    }
    for game in &games {
        let moves: Vec<_> = game.turns.iter().map(|turn| turn.point).collect();
        let replayed = Game::with_moves(game.size, game.rule, &moves).unwrap();
        assert_eq!(replayed.outcome().unwrap_or(Outcome::Draw), game.outcome);
        assert_eq!(game.judge, Judge::Teacher);
        let last = game.turns.last().unwrap();
        assert!(game.outcome == Outcome::Draw || last.score.is_win(), "{game:?}");
    }
    for kind in [MoveKind::Opening, MoveKind::Best, MoveKind::Exploration, MoveKind::Forced] {
        assert!(games.iter().flat_map(|game| &game.turns).any(|turn| turn.kind == kind));
    }
    let counts =
        games.iter().map(|game| lessons(game, Vec::new(), 1.0).opinions.len() / OPINION_BYTES);
    assert_eq!(counts.sum::<usize>(), taught);

    let mut bytes = Vec::new();
    send_lessons(games, &mut bytes).unwrap();
    let (mut bytes, mut resent) = (&bytes[..], 0);
    while let Some((side, boards, opinions)) = receive(&mut bytes) {
        for (board, opinion) in
            boards.chunks(wire::board_bytes(side)).zip(opinions.chunks(OPINION_BYTES))
        {
            for (cell, _) in Opinion::read(opinion, side).policy {
                let index = cell.y() * usize::from(side) + cell.x();
                assert_eq!(board[index * CELL_BYTES + 4] % 2, 1, "the move is none to choose from");
            }
            resent += 1;
        }
    }
    assert_eq!(resent, taught);
}

#[test]
fn most_games_that_look_dead_end_as_draws_but_never_a_won_one() {
    let gloomy = |board: &[u8], side| Opinion { draw: 0.99, ..rule_of_thumb(board, side) };
    let (games, _) = self_play(1000, gloomy).unwrap();
    let (drawn, won): (Vec<_>, Vec<_>) =
        games.iter().partition(|game| game.outcome == Outcome::Draw);
    assert!(drawn.len() > 4 * won.len() && !won.is_empty(), "{}, {}", drawn.len(), won.len());
    assert!(drawn.iter().all(|game| game.turns.last().unwrap().score.is_open()));
}

#[test]
fn a_teacher_that_has_diverged_ends_the_games() {
    // On one size of board alone, with answers that never end.
    let value = |side| if side == 20 { f32::NAN } else { 0.5 };
    let diverged =
        |board: &[u8], side| Opinion { value: value(side), ..rule_of_thumb(board, side) };
    let error = self_play(usize::MAX, diverged).unwrap_err().to_string();
    assert!(error.contains("broken down"), "{error}");
}

#[test]
fn the_search_prefers_the_move_that_the_values_favour_to_the_likelier_one() {
    let (likely, good) = (cell(8, 7), cell(8, 8));
    let teacher = |position: &Position, moves: &CellSet| {
        let for_black = if position.line().first() == Some(&good) { 0.8 } else { 0.5 };
        let value = if position.ply().is_multiple_of(2) { for_black } else { 1.0 - for_black };
        match position.ply() {
            0 => Opinion { value, draw: 0.0, policy: vec![(likely, 0.9), (good, 0.1)] },
            _ => Opinion { value, ..rule_of_thumb(&board(position, moves), 15) },
        }
    };
    let root = search(&mut position(Rule::Freestyle, &[(7, 7), (7, 8)]), 16, teacher);
    assert!(root.value > 0.7 && root.policy()[1].1 > 0.9, "{}, {:?}", root.value, root.policy());
    let best = root.best().unwrap();
    assert_eq!(root.follow(best).0, good);
}

#[test]
fn the_search_proves_a_win_that_the_values_know_nothing_of() {
    // Black's two open twos cross at h8. White's closed three gives it fours, which only delay.
    let moves = [(5, 7), (0, 0), (6, 7), (1, 0), (7, 5), (2, 0), (7, 6), (14, 14)];
    let teacher = |position: &Position, moves: &CellSet| rule_of_thumb(&board(position, moves), 15);
    let root = search(&mut position(Rule::Freestyle, &moves), 400, teacher);
    assert!(root.is_settled && root.value == 1.0, "{}", root.value);

    let Verdict::Open(moves) = Verdict::of(&mut position(Rule::Renju, &moves)) else { panic!() };
    assert!(!moves.contains(cell(7, 7)) && moves.contains(cell(8, 7)), "h8 is banned in Renju");
}
