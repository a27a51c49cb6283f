use rand::RngExt;

use super::*;
use crate::game::testing::{TestRng, points, rng};
use crate::record::{ReadOptions, read_record, write_sgf};

const RESIGNED: &str =
    "(;GM[4]SZ[9:7]RU[4]PB[B]RE[W+R];B[dd]C[a](;W[ee]TR[aa];B[cc])(;W[de]LB[bb:x]))";
const SWAPPED: &str = include_str!("../../../tests/samples/opening-v1.sgf");

fn read(sgf: &str) -> Record {
    read_record(sgf.as_bytes(), ReadOptions::default()).unwrap().record
}

fn act_at_random(editor: &mut Editor, rng: &mut TestRng) -> Result<()> {
    let mut point = || Point::new(rng.random_range(0..6), rng.random_range(2..8));
    let (one, other) = (point(), point());
    match rng.random_range(0..40) {
        0 => editor.set_up(Some((one, Colour::White)), None),
        1 => editor.set_rule(Rule::ALL[rng.random_range(0..5)]),
        2 => editor.turn(Symmetry::QUARTER_TURN),
        3 => editor.play(None),
        4..=5 => editor.delete(),
        6..=8 => editor.promote(),
        9..=11 => editor.set_comment(format!("{one}")),
        12..=14 => editor.enter(rng.random_range(0..4), rng.random_range(0..3)),
        15..=20 => editor.step_to(rng.random_range(0..8)),
        21..=22 => editor.follow(&[Some(one), Some(other), Some(Point::new(3, 3))], 1),
        23..=24 => editor.undo().map(drop),
        25 => editor.redo().map(drop),
        _ => editor.play(Some(one)),
    }
}

#[test]
fn any_changes_leave_a_sound_record_and_can_be_undone_and_redone() {
    for seed in 0..200 {
        let (mut rng, first) = (rng(seed), read([RESIGNED, SWAPPED][seed as usize % 2]));
        let mut editor = Editor::open(first.clone());
        for _ in 0..60 {
            let (before, place) = (editor.record.clone(), editor.place);
            if act_at_random(&mut editor, &mut rng).is_err() {
                assert!(editor.record == before && editor.place == place, "seed {seed}");
            }
            let (tree, line) = (&editor.record.tree, editor.line());
            let moves = Vec::from_iter(line.iter().map(|&node| tree.move_at(node)));
            assert!(tree.find(&moves).is_ok() && line.starts_with(&tree.path_to(editor.node())));
            assert_eq!(tree.children(editor.place.tip).count(), 0, "seed {seed}");
            assert_eq!(tree.move_count(), tree.tour(NodeId::ROOT).count() / 2);
            assert_eq!(read(&write_sgf(&editor.record)), editor.record, "seed {seed}");
        }
        let last = editor.record.clone();
        let steps = std::iter::from_fn(|| editor.undo().ok()).count();
        assert_eq!(editor.record, first, "seed {seed}");
        (0..steps).for_each(|_| _ = editor.redo().unwrap());
        assert_eq!(editor.record, last, "seed {seed}");
    }
}

#[test]
fn a_result_stays_while_its_game_is_the_main_line() {
    let mut editor = Editor::open(read(RESIGNED));
    editor.play(Some(Point::new(0, 0))).unwrap();
    assert_eq!(Vec::from_iter(editor.record.points()), points("3,3 4,4 2,2"));
    assert!(editor.record.result.is_some());
    editor.promote().unwrap();
    assert_eq!((editor.record.points().count(), editor.record.result), (4, None));
}

#[test]
fn a_comment_is_undone_as_a_whole() {
    let mut editor = Editor::open(read(RESIGNED));
    for text in ["o", "on", "one"] {
        editor.set_comment(text.into()).unwrap();
    }
    editor.undo().unwrap();
    assert_eq!((&editor.record, editor.can_undo_and_redo()), (&read(RESIGNED), [false, true]));
    editor.redo().unwrap();
    assert_eq!(editor.record.tree.notes(editor.node()).comment, "one");
}
