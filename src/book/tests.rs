use rand::RngExt;

use super::*;
use crate::eval::Score;
use crate::game::testing::{game, huddle, points, rng};
use crate::game::{Colour, Game, Symmetry};
use crate::record::{ReadOptions, read_record, write_sgf};
use crate::search::Line;

const SAMPLE: &[u8] = include_bytes!("../../tests/samples/book-v1.db");

fn position(moves: &str) -> Situation {
    game(Rule::Renju, moves).situation().clone()
}

/// Each line is a move, its score and its depth.
fn learn(book: &mut Book, moves: &str, lines: &[(&str, Score, u32)]) {
    let line = |&(moves, score, depth): &(&str, _, _)| Line { moves: points(moves), score, depth };
    book.learn(&game(Rule::Renju, moves), &Vec::from_iter(lines.iter().map(line)), true);
}

fn value(book: &Book, moves: &str) -> (i32, u32, Basis) {
    let Value { score, depth, basis } = book.value(&position(moves)).unwrap();
    (score.0, depth, basis)
}

fn plain_file(records: &[&[u8]]) -> Vec<u8> {
    [&(records.len() as u32).to_le_bytes()[..], &records.concat()].concat()
}

/// The least of the byte strings, each made from a turned board.
fn plain_key(situation: &Situation) -> Vec<u8> {
    let forms = Symmetry::all().map(|symmetry| symmetry.situation(situation).board);
    let stones = |board: crate::game::Board| {
        let sorted = |side| BTreeSet::from_iter(board.points_with(Square::Stone(side)));
        Vec::from_iter(Colour::BOTH.into_iter().flat_map(sorted).flat_map(|at| [at.x, at.y]))
    };
    forms.filter(|board| board.size() == situation.board.size()).map(stones).min().unwrap()
}

#[test]
fn a_key_is_the_least_form_also_when_found_from_the_position_before() {
    let mut rng = rng(1);
    for _ in 0..500 {
        let (size, stones) =
            (Size::new(9, rng.random_range(8..=9)).unwrap(), rng.random_range(1..12));
        let mut game = huddle(&mut rng, size, Rule::Standard, stones, 5);
        let key = Key::of(game.situation()).unwrap();
        assert_eq!(key.0[key::HEAD..], plain_key(game.situation()));
        assert_eq!(Key::of(&key.situation().unwrap()).unwrap(), key);
        let last = game.undo().unwrap();
        assert_eq!(key::Forms::of(game.situation()).unwrap().key_after(last), key);
    }
}

#[test]
fn a_pass_ends_the_list_of_its_side() {
    let passed = Situation { to_move: Colour::Black, ..position("7,7") };
    assert_eq!(*Key::of(&passed).unwrap().0, [2, 15, 15, 7, 7, 0xff, 0xff]);
}

#[test]
fn another_programs_values_are_converted_and_kept() {
    let file = plain_file(&[
        b"\x07\0\x02\x0f\x0f\x07\x07\x06\x07\x05\0\xff\xfa\0\x33\0",
        b"\0\0",
        b"\x07\0\x02\x0f\x0f\x07\x07\x06\x06\x07\0w\xe4\x8a\x53\0\xe9!",
        b"\x05\0\x02\x0f\x0f\x07\x07\0\0",
    ]);
    let book = Book::read(&file).unwrap();
    assert_eq!(value(&book, "7,7 7,6"), (313, 12, Basis::Estimate));
    let marked = book.value(&position("7,7 8,8")).unwrap();
    assert!(marked.is_lost() && marked.basis == Basis::Imported && !marked.score.is_decisive());
    assert_eq!(book.notes(&position("7,7 8,8")).comment, "é!");
    assert_eq!(Book::read(&book.to_file().unwrap()).unwrap().entries, book.entries);
}

#[test]
fn a_damaged_file_gets_its_record_and_cause() {
    let flipped =
        |index: usize| [&SAMPLE[..index], &[!SAMPLE[index]], &SAMPLE[index + 1..]].concat();
    assert!((4..SAMPLE.len()).all(|index| Book::read(&flipped(index)).is_err()));
    for (file, cause) in [
        (
            plain_file(&[b"\0\0", b"\x05\0\x02"]),
            "record 2 of 2, at byte 6 of its content: the file is cut",
        ),
        (plain_file(&[b"\x05\0\0\x0f\x0f\x0f\0\0\0"]), "a stone off its 15x15 board"),
        (plain_file(&[b"\x04\0\0\x0f\x0f\x01\0\0"]), "impossible length"),
        (plain_file(&[b"\0\0\0\0"]), "more than the 1 records"),
        (b"(;B[hh])".into(), "not a Yixin database"),
        (SAMPLE[..SAMPLE.len() / 2].into(), "Yixin database"),
    ] {
        let error = format!("{:#}", Book::read(&file).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let book = Book::read(SAMPLE).unwrap();
    assert_eq!(book.boards(), [(Rule::Renju, Size::default()), (Rule::Caro, Size::default())]);
    assert_eq!(book.notes(game(Rule::Caro, "7,7").situation()).comment, "Zoë's");
    let three = position("7,7 0,0 8,7 0,2 9,7 0,14");
    assert_eq!(book.value(&three), Some(Value::searched(Score::win_in(3), 3)));
}

#[test]
fn only_a_better_founded_value_replaces_another() {
    let mut book = Book::default();
    learn(&mut book, "7,7", &[("7,6", Score(-100), 10)]);
    learn(&mut book, "7,7", &[("6,7", Score(50), 9)]);
    assert_eq!(
        (value(&book, "7,7"), value(&book, "7,7 7,8")),
        ((-100, 10, Basis::Estimate), (100, 9, Basis::Estimate))
    );
    learn(&mut book, "7,7", &[("7,6", Score::win_in(9), 5)]);
    learn(&mut book, "7,7", &[("7,6", Score(0), 40)]);
    assert_eq!(value(&book, "7,7"), (Score::win_in(9).0, 9, Basis::Proof));
}

#[test]
fn values_back_up_by_every_order_of_moves() {
    let mut book = Book::default();
    learn(&mut book, "7,7 0,1", &[("3,9", Score(100), 10), ("9,9", Score(50), 10)]);
    learn(&mut book, "3,9 0,1", &[("7,7", Score(100), 10)]);
    learn(&mut book, "7,7 0,1 3,9", &[("1,1", Score(500), 5)]);
    assert_eq!(value(&book, "7,7 0,1").0, 100);
    learn(&mut book, "7,7 0,1 3,9", &[("1,1", Score(200), 12)]);
    assert_eq!([value(&book, "7,7 0,1").0, value(&book, "3,9 0,1").0], [50, -200]);
    assert_eq!(value(&book, "7,7"), (-50, 11, Basis::AtLeast));
    learn(&mut book, "7,7 0,1 9,9", &[("1,1", Score::loss_in(6), 6)]);
    assert_eq!(value(&book, "7,7 0,1"), (Score::win_in(7).0, 7, Basis::Proof));
}

#[test]
fn a_bad_move_that_was_never_liked_changes_nothing() {
    for refutation in [Score(1500), Score::win_in(9)] {
        let mut book = Book::default();
        learn(&mut book, "7,7 7,8", &[("6,8 5,9", Score(400), 8)]);
        learn(&mut book, "7,7 7,8 6,8 0,0", &[("5,7", refutation, 12)]);
        assert_eq!(value(&book, "7,7 7,8 6,8"), (-400, 7, Basis::Estimate));
        assert_eq!(value(&book, "7,7 7,8"), (400, 8, Basis::Estimate));
    }
}

#[test]
fn a_proved_loss_settles_the_estimates_of_its_moves() {
    let mut book = Book::default();
    learn(&mut book, "7,7", &[("7,6", Score(0), 3), ("0,0", Score(-50), 3)]);
    learn(&mut book, "7,7", &[("6,6", Score::loss_in(8), 10)]);
    assert!(book.moves(&position("7,7")).iter().all(|it| it.value.unwrap().score.is_loss()));
}

#[test]
fn a_merged_mark_outlives_a_label_and_bears_on_earlier_estimates() {
    let key = &b"\x07\0\x02\x0f\x0f\x07\x07\x06\x07\x05\0"[..];
    let with = |value: &[u8]| Book::read(&plain_file(&[&[key, value].concat()])).unwrap();
    let mut book = with(b"!\xfa\0\x33\0");
    learn(&mut book, "7,7", &[("8,8", Score(-100), 10)]);
    book.add_book(with(b"w\0\0\0\0"));
    assert_eq!((value(&book, "7,7 7,6").2, value(&book, "7,7").0), (Basis::Imported, 6000));
    book.add_book(with(b"x\0\0\0\0"));
    assert!(book.moves(&position("7,7")).iter().any(|known| known.is_barred));
}

#[test]
fn a_loss_is_proved_only_once_every_defence_is_refuted() {
    let (mut book, four) = (Book::default(), "1,7 0,7 2,7 0,0 3,7 0,2 4,7");
    learn(&mut book, "7,7", &[("7,6", Score(0), 10)]);
    learn(&mut book, "7,7 7,6", &[("8,8", Score::win_in(9), 9)]);
    assert_eq!(value(&book, "7,7"), (0, 0, Basis::AtMost));
    learn(&mut book, &format!("{four} 5,7"), &[("4,8", Score::win_in(5), 5)]);
    assert_eq!(value(&book, four), (Score::loss_in(6).0, 6, Basis::Proof));
}

#[test]
fn a_record_comes_back_with_its_comments_labels_and_marks() {
    let sgf = "(;RU[4]C[Start];B[hh]LB[gg:W];W[gh]C[two\nlines];B[ff]LB[aa:far])";
    let record = read_record(sgf.as_bytes(), ReadOptions::default()).unwrap().record;
    let mut book = Book::default();
    for _ in 0..2 {
        book.add_record(&record, true).unwrap();
    }
    assert_eq!(book.notes(&position("7,7 8,7 9,9")).labels.get(Point::new(14, 14)).unwrap(), "far");
    assert_eq!(book.moves(&position("7,7"))[0].value.unwrap().basis, Basis::Imported);
    let exported = book.export((&Game::new(Size::default(), Rule::Renju)).into()).unwrap();
    assert!(write_sgf(&exported).contains("C[two\nlines]"));
    let mut again = Book::default();
    again.add_record(&exported, true).unwrap();
    assert_eq!((again.len(), &again.entries), (5, &book.entries));
}

#[test]
fn two_writers_keep_each_others_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.db");
    let [mut first, mut second] = [(); 2].map(|()| Store::open(&path).unwrap());
    learn(&mut first.book, "7,7", &[("7,6", Score(-100), 12)]);
    learn(&mut second.book, "7,7", &[("7,6", Score(50), 8)]);
    learn(&mut second.book, "0,0", &[("7,7", Score(500), 8)]);
    first.save().and_then(|()| second.save()).unwrap();
    let book = Book::load(&path).unwrap();
    assert_eq!([value(&book, "7,7").0, value(&book, "0,0").0], [-100, 500]);
}

#[test]
#[ignore = "reads the corpus"]
fn corpus_databases_are_read_and_kept() {
    let folder = std::path::PathBuf::from(std::env::var("QUINTA_CORPUS").unwrap()).join("study");
    let books =
        ["made_plain.db", "made_by_rapfi.db"].map(|name| Book::load(&folder.join(name)).unwrap());
    for book in &books {
        assert_eq!(
            (book.len(), &Book::read(&book.to_file().unwrap()).unwrap().entries),
            (4, &book.entries)
        );
    }
    let notes = books[0].notes(&position("7,7"));
    assert_eq!((&*notes.comment, notes.labels.iter().count()), ("centre\nsecond line", 4));
}
