//! Round trips, and mangled input.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::samples::IMPORTS;
use super::{read, written};
use crate::game::testing::{huddle, rng};
use crate::game::{Colour, Game, Outcome, Point, Rule, Size};
use crate::record::tree::Step;
use crate::record::*;

/// Rich in what the formats themselves use.
const NAME: &str = r#"(homo-1|Piskvorky 9|quinta=|7,7|\(;)?[a-zA-Z0-9 ,;:=()\[\]\\"<é碁-]{0,8}"#;
const COMMENT: &str = r"((12ms|opening move|\n)?[a-z0-9 \n;:()\[\]\\碁é]{0,12}(\nPiskvorky 9x9)?)?";
const FINISHES: &[Finish] =
    &[Finish::Normal, Finish::Timeout, Finish::Forfeit, Finish::Resignation];
const GRADES: &[&str] = &["", "!!", "!", "!?", "?!", "?", "??"];
const SHAPES: &[Shape] = &[Shape::Circle, Shape::Square, Shape::Triangle, Shape::Cross];

prop_compose! {
    fn games()(
        seed: u64, width in 5..=32u8, height in 5..=32u8, stones in 1..40usize,
        rule in select(&Rule::ALL[..]), side in select(&[None, Some(15), Some(20)][..]),
    ) -> Game {
        let size = Size::new(side.unwrap_or(width), side.unwrap_or(height)).unwrap();
        huddle(&mut rng(seed), size, rule, stones, 9)
    }
}

prop_compose! {
    /// One line.
    fn records()(
        game in games(), black in NAME, white in NAME, comment in COMMENT, remark in COMMENT,
        opening: Index, times: [u16; 7], has_rule: bool, ending in 0..4, finish in select(FINISHES),
    ) -> Record {
        let mut record = Record::from(&game);
        record.rule = record.rule.filter(|_| has_rule);
        let (black, white) = (one_line(&black), one_line(&white));
        record.info = GameInfo { black, white, comment, ..GameInfo::default() };
        record.opening = opening.index(game.moves().len() + 1);
        (record.result, record.finish) = match ending {
            0 => (None, Finish::Normal),
            1 => (Some(Outcome::Draw), Finish::Normal),
            side => (Some(Outcome::Win(Colour::BOTH[side as usize - 2])), finish),
        };
        for (node, millis) in Vec::from_iter(record.main_line()).into_iter().zip(times) {
            let notes = record.tree.notes_mut(node);
            (notes.millis, notes.comment) = (millis.into(), remark.clone());
        }
        record
    }
}

fn near_points() -> impl Strategy<Value = Point> {
    (0..5u8, 0..5u8).prop_map(|(x, y)| Point::new(x, y))
}

prop_compose! {
    /// Of the kinds that RenLib has.
    fn library_notes()(
        comment in COMMENT, is_marked: bool, labels in prop::collection::vec((near_points(), NAME), 0..3),
    ) -> Notes {
        let mut notes = Notes { comment, is_marked, ..Notes::default() };
        for (point, label) in labels {
            notes.labels.set(point, one_line(&format!("{label}.")));
        }
        notes
    }
}

prop_compose! {
    fn notes()(
        notes in library_notes(), grade in select(GRADES), at in near_points(), shape in select(SHAPES),
        is_foreign: bool,
    ) -> Notes {
        let foreign = Vec::from_iter(is_foreign.then(|| ("XY".into(), r"[a\]\:][b]".into())));
        let mut notes = Notes { grade: Grade::of_sign(grade), foreign, ..notes };
        notes.marks.set(at, shape);
        notes
    }
}

/// Variations with passes and doubles, each added to any node. The main line stays.
fn branched(
    records: impl Strategy<Value = Record>,
    notes: impl Strategy<Value = Notes>,
) -> impl Strategy<Value = Record> {
    let growth =
        (any::<Index>(), prop::option::weighted(0.9, near_points()), prop::option::of(notes));
    (records, prop::collection::vec(growth, 0..25)).prop_map(|(mut record, growths)| {
        let mut nodes = vec![NodeId::ROOT];
        nodes.extend(record.main_line());
        nodes.pop();
        for (place, played, notes) in growths {
            let (parent, tree) = (*place.get(&nodes), &mut record.tree);
            let is_taken =
                tree.path_to(parent).into_iter().any(|node| tree.move_at(node) == played);
            let node = if is_taken { parent } else { tree.add(parent, played) };
            nodes.push(node);
            notes.into_iter().for_each(|notes| *tree.notes_mut(node) = notes);
        }
        record
    })
}

fn libraries() -> impl Strategy<Value = Record> {
    let starts = prop::sample::subsequence(vec![(7, 7), (8, 8), (14, 14)], 1..=3);
    let starts = starts.prop_map(|line| line.into_iter().map(|(x, y)| Point::new(x, y)).collect());
    branched(starts.prop_map(|tree| Record { tree, ..Record::default() }), library_notes())
}

fn without_comments(mut record: Record) -> Record {
    record.info.comment.clear();
    for node in Vec::from_iter(record.main_line()) {
        record.tree.notes_mut(node).comment.clear();
    }
    record
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let inserts = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..3),
        r"[-0-9,;:()\[\]\\\n a-cA-Cé<>&=.]{0,3}|9{3,25}|AB\[a.:..\]|SZ\[.\]".prop_map(Vec::from),
    ];
    prop::collection::vec((any::<Index>(), 0..4usize, inserts), 1..4)
}

/// Reads `bytes` after the `edits`, which must be refused or give legal lines.
fn read_mangled(mut bytes: Vec<u8>, edits: Vec<(Index, usize, Vec<u8>)>, format: Option<Format>) {
    for (place, cut, insert) in edits {
        let start = place.index(bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + cut), insert);
    }
    if let Ok(Reading { record, .. }) =
        read_record(&bytes, ReadOptions { format, ..Default::default() })
    {
        let game = record.game().unwrap();
        assert!(record.points().all(|point| game.stone(point).is_some()));
        for step in record.tree.tour(NodeId::ROOT) {
            let Step::Leave(node) = step else { continue };
            let points =
                record.tree.path_to(node).into_iter().filter_map(|it| record.tree.move_at(it));
            let mut free: Vec<_> =
                points.clone().filter(|&point| record.size.contains(point)).collect();
            free.sort();
            free.dedup();
            assert_eq!(free.len(), points.count());
        }
    }
    for opening in read_openings(&decode(&bytes), Size::default(), Rule::Renju).unwrap_or_default()
    {
        assert!(Game::with_moves(Size::default(), Rule::Renju, &opening).is_ok());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sgf_keeps_everything(first in branched(records(), notes()), second in records(), event in NAME) {
        let mut first = first;
        first.info.event = one_line(&event);
        let file = write_sgf(&first) + &write_sgf(&second);
        for (game, record) in [first, second].into_iter().enumerate() {
            let reading = read_record(file.as_bytes(), ReadOptions { game, ..Default::default() });
            prop_assert_eq!(reading.unwrap(), Reading { record, games: 2, warnings: Vec::new() });
        }
    }

    #[test]
    fn sgf_keeps_set_up_stones(game in games()) {
        let record = Record::from(&Game::starting_from(game.situation().clone()));
        prop_assert_eq!(read(write_sgf(&record)), record);
    }

    #[test]
    fn psq_keeps_all_but_comments(record in records()) {
        prop_assert_eq!(read(write_psq(&record)), without_comments(record));
    }

    #[test]
    fn a_library_goes_through_sgf_unchanged(record in libraries()) {
        let library = written(Format::Lib, &record);
        prop_assert_eq!(&read(&library).tree, &record.tree);
        prop_assert_eq!(written(Format::Lib, &read(write_sgf(&read(&library)))), library);
    }

    #[test]
    fn a_format_loses_only_what_it_owns_to(
        record in prop_oneof![records(), libraries(), branched(records(), notes())],
        format in select(&Format::ALL[..]),
        rows in select(&[Rows::Top, Rows::Bottom][..]),
    ) {
        let Ok(file) = format.write(&record, rows) else { return Ok(()) };
        let options = ReadOptions { format: Some(format), size: Some(record.size), rows, ..Default::default() };
        let back = Record { code_page: None, ..read_record(&file, options).unwrap().record };
        prop_assert!(back.points().eq(record.points()));
        let is_whole = format.drops(&record).iter().all(|&what| what == "the board size");
        // There the game's comment is the empty board's.
        let has_moved = format == Format::Lib && !record.info.comment.is_empty();
        prop_assert_eq!(back == record, is_whole && !has_moved);
    }

    #[test]
    fn a_diagram_keeps_its_game(record in records(), rows in select(&[Rows::Top, Rows::Bottom][..])) {
        let game = record.game().unwrap();
        let back = read(describe(&record, &game, rows));
        prop_assert_eq!((back.game().unwrap(), back.rule), (game.clone(), record.rule));
        let stones = read(text_diagram(game.board(), rows)).game().unwrap();
        prop_assert_eq!((stones.board(), stones.to_move()), (game.board(), game.to_move()));
    }

    #[test]
    fn openings_keep_their_moves(game in games()) {
        let openings = [game.moves().to_vec()];
        for form in [OpeningForm::Offsets, OpeningForm::Letters] {
            let text = write_openings(&openings, Rows::Top.on(game.size()), form);
            prop_assert_eq!(read_openings(&text, game.size(), game.rule()).unwrap(), &openings);
        }
    }

    #[test]
    fn mangled_input_is_refused_or_gives_a_legal_game(
        record in prop_oneof![branched(records(), notes()), libraries()],
        format in select(&Format::ALL[..]),
        edits in edits(),
    ) {
        let file = format.write(&record, Rows::Top).unwrap_or_else(|_| psq::write_rec(&record).into());
        read_mangled(file, edits, Some(format));
    }

    #[test]
    fn so_is_a_mangled_import(text in select(&IMPORTS[..]), edits in edits()) {
        read_mangled(text.into(), edits, None);
    }
}
