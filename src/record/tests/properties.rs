//! Round trips, and mangled input.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::read;
use crate::game::testing::{huddle, rng};
use crate::game::{Colour, Game, Outcome, Rule, Size};
use crate::record::*;

/// Rich in what the formats themselves use.
const NAME: &str = r#"(homo-1|Piskvorky 9|quinta=|7,7|\(;)?[a-zA-Z0-9 ,;:=()\[\]\\"<é碁-]{0,8}"#;
const COMMENT: &str = r"(: [a-z0-9 \n;()\[\]\\碁]{0,12}(\nPiskvorky 9x9)?)?";
const FORMATS: &[Format] = &[Format::Psq, Format::Rec, Format::Sgf, Format::List];
const FINISHES: &[Finish] =
    &[Finish::Normal, Finish::Timeout, Finish::Forfeit, Finish::Resignation];

prop_compose! {
    fn games()(
        seed: u64, width in 5..=32u8, height in 5..=32u8, stones in 1..40usize,
        rule in select(&Rule::ALL[..]),
    ) -> Game {
        huddle(&mut rng(seed), Size::new(width, height).unwrap(), rule, stones, 9)
    }
}

prop_compose! {
    fn records()(
        game in games(), black in NAME, white in NAME, comment in COMMENT, remark in COMMENT,
        opening: Index, times: [u16; 7], has_rule: bool, ending in 0..4, finish in select(FINISHES),
    ) -> Record {
        let mut record = Record::from(&game);
        record.rule = record.rule.filter(|_| has_rule);
        (record.black, record.white) = (one_line(&black), one_line(&white));
        record.opening = opening.index(record.moves.len() + 1);
        (record.result, record.finish) = match ending {
            0 => (None, Finish::Normal),
            1 => (Some(Outcome::Draw), Finish::Normal),
            side => (Some(Outcome::Win(Colour::BOTH[side as usize - 2])), finish),
        };
        for (played, millis) in record.moves.iter_mut().zip(times) {
            (played.millis, played.comment) = (millis.into(), remark.clone());
        }
        Record { comment, ..record }
    }
}

fn without_comments(mut record: Record) -> Record {
    record.comment.clear();
    record.moves.iter_mut().for_each(|played| played.comment.clear());
    record
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sgf_keeps_everything(first in records(), second in records()) {
        let file = write_sgf(&first) + &write_sgf(&second);
        for (game, record) in [first, second].into_iter().enumerate() {
            let reading = read_record(file.as_bytes(), ReadOptions { game, ..Default::default() });
            prop_assert_eq!(reading.unwrap(), Reading { record, games: 2, left_out: Vec::new() });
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
    fn a_format_loses_only_what_it_owns_to(record in records(), format in select(FORMATS)) {
        let mut record = record;
        if format == Format::Rec {
            record.moves.retain(|played| played.point.x.max(played.point.y) < 20);
            record = Record { size: Size::new(20, 20).unwrap(), rule: None, opening: 0, ..record };
        }
        let options = ReadOptions { format: Some(format), size: Some(record.size), ..Default::default() };
        let back = read_record(format.write(&record).unwrap().as_bytes(), options).unwrap().record;
        prop_assert!(back.points().eq(record.points()));
        let drops = format.drops(&record);
        prop_assert_eq!(back == record, drops.iter().all(|&what| what == "the board size"));
    }

    #[test]
    fn openings_keep_their_moves(game in games()) {
        let openings = [game.moves().to_vec()];
        for form in [OpeningForm::Offsets, OpeningForm::Letters] {
            let text = write_openings(&openings, game.size(), form);
            prop_assert_eq!(read_openings(&text, game.size(), game.rule()).unwrap(), &openings);
        }
    }

    #[test]
    fn mangled_input_is_refused_or_gives_a_legal_game(
        record in records(),
        format in select(FORMATS),
        edits in prop::collection::vec(
            (any::<Index>(), 0..4usize, prop_oneof![
                prop::collection::vec(any::<u8>(), 0..3),
                r"[-0-9,;:()\[\]\\\n a-cA-Cé]{0,3}|9{3,25}|AB\[a.:..\]|SZ\[.\]".prop_map(Vec::from),
            ]),
            1..4,
        ),
    ) {
        let text = format.write(&record).unwrap_or_else(|_| psq::write_rec(&record));
        let mut bytes = text.into_bytes();
        for (place, cut, insert) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), insert);
        }
        let options = ReadOptions { format: Some(format), ..Default::default() };
        if let Ok(Reading { record, .. }) = read_record(&bytes, options) {
            let game = record.game().unwrap();
            prop_assert!(record.points().all(|point| game.stone(point).is_some()));
        }
        for opening in read_openings(&decode(&bytes), record.size, Rule::Renju).unwrap_or_default() {
            prop_assert!(Game::with_moves(record.size, Rule::Renju, &opening).is_ok());
        }
    }
}
