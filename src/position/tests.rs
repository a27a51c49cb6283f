//! The fast position against the referee and against a rebuild.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::oracle;
use crate::game::testing::{TestRng, corpus_cases, huddle, rng, setup};
use crate::game::{Colour, Direction, Point, Rule, Situation, Size, Square, Symmetry};

fn position(situation: &Situation) -> Position {
    Position::new(situation, Neighbourhood::WITHIN_TWO)
}

/// Crowded, unfinished games of every rule, on small boards so that edges matter.
fn crowded(seed: u64, count: usize) -> impl Iterator<Item = Situation> {
    let mut rng = rng(seed);
    (0..count).map(move |n| {
        let size = Size::new(rng.random_range(7..=9), rng.random_range(7..=9)).unwrap();
        let stones = rng.random_range(8..34);
        huddle(&mut rng, size, Rule::ALL[n % 5], stones, 8).situation().clone()
    })
}

fn assert_same(fast: &Position, situation: &Situation) {
    let rebuilt = position(situation);
    assert_eq!((fast.key(), fast.to_move()), (rebuilt.key(), rebuilt.to_move()));
    assert_eq!((fast.empty_cells(), fast.is_full()), (rebuilt.empty_cells(), rebuilt.is_full()));
    assert_eq!(fast.candidates(), rebuilt.candidates());
    for colour in Colour::BOTH {
        for cell in situation.board.size().points().map(Cell::from) {
            assert_eq!(fast.combo(cell, colour), rebuilt.combo(cell, colour));
        }
        for &threat in &Threat::ALL[1..] {
            let is_such = |&cell: &Cell| rebuilt.combo(cell, colour).threat() == threat;
            let cells: CellSet = rebuilt.empty_cells().iter().filter(is_such).collect();
            assert_eq!(fast.threats(colour).cells(threat), &cells);
            assert_eq!(fast.threats(colour).count(threat), cells.iter().count());
            assert_eq!(fast.threats(colour).has(threat), !cells.is_empty());
        }
    }
}

#[test]
fn making_and_undoing_matches_a_rebuild() {
    let mut rng = rng(1);
    for (rule, (width, height)) in Rule::ALL
        .into_iter()
        .flat_map(|rule| [(5, 5), (15, 15), (32, 6), (7, 32), (32, 32)].map(|size| (rule, size)))
    {
        let mut situation = Situation::new(Size::new(width, height).unwrap(), rule);
        situation.board.set(Point::new(2, 3), Square::Dead);
        let mut fast = position(&situation);
        let mut played = Vec::new();
        for _ in 0..300 {
            let cells = if played.len() % 9 == 0 { *fast.empty_cells() } else { fast.candidates() };
            match cells.iter().choose(&mut rng) {
                Some(cell) if played.is_empty() || rng.random_ratio(3, 4) => {
                    fast.make(cell);
                    situation.place(cell.point());
                    played.push(cell);
                }
                _ => {
                    fast.undo();
                    situation.lift(played.pop().unwrap().point());
                }
            }
            assert_eq!(fast.earlier_move(1), played.last().copied());
            assert_same(&fast, &situation);
        }
    }
}

#[test]
fn candidates_are_the_empty_points_within_two_of_a_stone() {
    let mut rng = rng(2);
    for side in [5, 15, 32, 32, 32] {
        let game = huddle(&mut rng, Size::new(side, side).unwrap(), Rule::Freestyle, 20, 32);
        let is_near = |point: &Point| game.moves().iter().any(|stone| stone.distance(*point) <= 2);
        let near = game.board().points_with(Square::Empty).filter(is_near).map(Cell::from);
        assert_eq!(position(game.situation()).candidates(), near.collect());
    }
}

/// The strongest of five, open four, four, open three and closed three that the stone on `point`
/// is part of, found by trying every move along its row.
fn brute_shape(row: &mut Situation, point: Point, colour: Colour, moves_left: u32) -> Shape {
    let wins = |row: &Situation| row.rule.winning_row(&row.board, point, colour).is_some();
    let with = |row: &mut Situation, colour, look: &mut dyn FnMut(&mut Situation) -> Shape| {
        let empty = (0..11).map(|x| Point::new(x, 0)).filter(|&p| row.board.check_empty(p).is_ok());
        let shapes = empty.collect::<Vec<_>>().into_iter().map(|other| {
            row.board.set(other, Square::Stone(colour));
            let shape = look(row);
            row.board.set(other, Square::Empty);
            shape
        });
        shapes.collect::<Vec<_>>()
    };
    let five_or_not = |row: &mut Situation| if wins(row) { Shape::Five } else { Shape::Blocked };
    let best_next = |row: &mut Situation| {
        with(row, colour, &mut { five_or_not }).into_iter().max().unwrap_or(Shape::Blocked)
    };
    let (back, ahead) = row.board.run(point, Direction::Across, colour);
    let has_bans = row.rule.has_bans_for(colour);
    if wins(row) {
        Shape::Five
    } else if has_bans && back + ahead >= 5 {
        Shape::Banned
    } else if best_next(row) == Shape::Five {
        match with(row, !colour, &mut { best_next }).contains(&Shape::Blocked) {
            true => Shape::Four,
            false if has_bans && back + ahead < 3 => Shape::Banned,
            false => Shape::OpenFour,
        }
    } else if moves_left > 0 {
        let next = with(row, colour, &mut |row| brute_shape(row, point, colour, moves_left - 1));
        match next.iter().filter(|&&shape| shape == Shape::OpenFour).count() {
            0 if next.contains(&Shape::Four) => Shape::ClosedThree,
            0 => Shape::Blocked,
            1 => Shape::OpenThree,
            _ => Shape::WideThree,
        }
    } else {
        Shape::Blocked
    }
}

#[test]
fn shape_tables_match_brute_force() {
    let mut rng = rng(3);
    let middle = Point::new(5, 0);
    let mut seen = std::collections::BTreeSet::new();
    for n in 0..10_000 {
        let colour = Colour::BOTH[n % 2];
        let mut row = Situation::new(Size::new(11, 5).unwrap(), Rule::ALL[n % 5]);
        for x in (0..11).filter(|&x| x != middle.x) {
            let square = match rng.random_range(0..20) {
                0 => Square::Dead,
                1..3 => Square::Stone(!colour),
                3..11 => Square::Stone(colour),
                _ => Square::Empty,
            };
            row.board.set(Point::new(x, 0), square);
        }
        let fast = position(&row).shape(middle.into(), colour, Direction::Across);
        row.board.set(middle, Square::Stone(colour));
        let fast = if fast < Shape::ClosedThree { Shape::Blocked } else { fast };
        assert_eq!(fast, brute_shape(&mut row, middle, colour, 1), "{colour} in {row:?}");
        seen.insert(fast);
    }
    assert_eq!(seen.len(), 8, "every shape from a closed three up was met");
}

#[test]
fn weak_shapes_are_told_apart() {
    let shape = |black, white| {
        let situation = setup(15, Rule::Freestyle, black, white, Colour::Black);
        position(&situation).shape(Point::new(7, 7).into(), Colour::Black, Direction::Across)
    };
    assert_eq!(shape("", "5,7 10,7"), Shape::Blocked);
    assert_eq!(shape("", "6,7"), Shape::ClosedOne);
    assert_eq!(shape("", ""), Shape::OpenOne);
    assert_eq!(shape("8,7", "9,7"), Shape::ClosedTwo);
    assert_eq!(shape("10,7", ""), Shape::OpenTwo);
    assert_eq!(shape("9,7", ""), Shape::WideTwo);
    assert_eq!(shape("8,7", ""), Shape::FreeTwo);
}

#[test]
fn combos_are_the_same_under_the_eight_symmetries() {
    for situation in crowded(4, 40) {
        let (original, size) = (position(&situation), situation.board.size());
        for symmetry in Symmetry::all() {
            let turned = position(&symmetry.situation(&situation));
            for (point, colour) in size.points().flat_map(|p| Colour::BOTH.map(|c| (p, c))) {
                let image = symmetry.point(point, size);
                assert_eq!(
                    original.combo(point.into(), colour),
                    turned.combo(image.into(), colour)
                );
            }
        }
    }
}

#[test]
fn static_wins_beat_every_defence() {
    let mut lengths = std::collections::BTreeSet::new();
    for mut situation in crowded(5, 1500) {
        let Some(win) = position(&situation).static_win() else { continue };
        assert!(oracle::move_wins(&mut situation, win.cell.point(), win.plies), "{situation:?}");
        lengths.insert(win.plies);
    }
    assert_eq!(Vec::from_iter(lengths), [1, 3, 5]);
}

#[test]
fn blocks_are_the_moves_that_stop_every_five() {
    let mut checked = 0;
    for mut situation in crowded(6, 3000) {
        let attacker = !situation.to_move;
        if situation.five_points(attacker).next().is_none() {
            continue;
        }
        let mut stoppers: Vec<_> = situation.legal_points().collect();
        stoppers.retain(|&point| {
            situation.place(point);
            let is_stopped = situation.five_points(attacker).next().is_none();
            situation.lift(point);
            is_stopped
        });
        let blocks = position(&situation).blocks().into_iter().flatten();
        assert_eq!(blocks.map(Cell::point).collect::<Vec<_>>(), stoppers, "{situation:?}");
        checked += 1;
    }
    assert!(checked > 200);
}

/// Static wins are themselves checked against the referee, above.
#[test]
fn every_move_but_a_defence_loses() {
    let mut checked = [0, 0];
    for situation in crowded(7, 10_000) {
        let mut fast = position(&situation);
        let has_five = Colour::BOTH.into_iter().any(|c| fast.threats(c).has(Threat::Five));
        let Some(defences) = fast.defences().filter(|_| !has_five) else { continue };
        for cell in (*fast.empty_cells() - defences.cells).iter() {
            if !fast.is_banned(cell) {
                fast.make(cell);
                let win = fast.static_win().unwrap_or_else(|| panic!("{cell:?} in {situation:?}"));
                assert!(win.plies < defences.plies_otherwise);
                fast.undo();
            }
        }
        checked[usize::from(defences.plies_otherwise == 6)] += 1;
    }
    assert!(checked.iter().all(|&count| count > 100), "{checked:?}");
}

/// Black is thick on the ground, so that bans depend on one another.
fn dense_board(rng: &mut TestRng) -> Situation {
    let mut situation = Situation::new(Size::new(11, 11).unwrap(), Rule::Renju);
    let (black, white) = (rng.random_range(15..40), rng.random_range(0..12));
    for point in situation.board.size().points() {
        match rng.random_range(0..100) {
            n if n < black => situation.board.set(point, Square::Stone(Colour::Black)),
            n if n < black + white => situation.board.set(point, Square::Stone(Colour::White)),
            _ => {}
        }
    }
    situation
}

fn assert_bans_agree(situation: &Situation) {
    let mut fast = position(situation);
    let empty = *fast.empty_cells();
    let banned: Vec<_> = empty.iter().filter(|&c| fast.is_banned(c)).map(Cell::point).collect();
    assert_eq!(banned, situation.banned_points().collect::<Vec<_>>(), "{situation:?}");
}

fn compare_bans(boards: usize) {
    let mut rng = rng(8);
    (0..boards).for_each(|_| assert_bans_agree(&dense_board(&mut rng)));
}

#[test]
fn bans_match_the_referee() {
    compare_bans(2000);
}

#[test]
#[ignore = "takes half a minute"]
fn bans_match_the_referee_on_100_000_boards() {
    compare_bans(100_000);
}

#[test]
#[ignore = "needs QUINTA_CORPUS"]
fn corpus_bans_match_the_referee() {
    for case in ["rules/renju_points.txt", "rules/renju_boards.txt"].map(corpus_cases).concat() {
        let side = case[1].parse().unwrap();
        assert_bans_agree(&setup(side, Rule::Renju, &case[2], &case[3], Colour::Black));
    }
}

#[test]
fn a_four_has_a_follow_up_only_where_another_line_leads_to_a_threat() {
    let follows = |others: &str, blockers: &str| {
        let (black, white) = (format!("4,7 5,7 6,7 {others}"), format!("3,7 {blockers}"));
        let situation = setup(15, Rule::Freestyle, &black, &white, Colour::Black);
        position(&situation).four_has_follow_up(Point::new(7, 7).into())
    };
    assert!(!follows("", ""));
    // The four makes a closed three downwards. Its own four, on 7,10, leads nowhere.
    assert!(!follows("7,8 7,9", "7,6 5,8"));
    // Now that one would make an open three across.
    assert!(follows("7,8 7,9 8,10 9,10", "7,6 5,8"));
}
