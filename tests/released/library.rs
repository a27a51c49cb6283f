//! A program that uses all of the library's released surface.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use quinta::{
    Colour, Engine, Game, GameError, Level, Limits, Outcome, ParseLevelError, Point, Rule, Size,
};

fn is_value<T: Clone + Debug + Eq + Send + Sync + 'static>() {}

fn is_key<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}

fn reads<T: FromStr<Err = E> + Display + Debug + Eq, E: Error + Send + Sync>(text: &str, value: T) {
    assert_eq!(value.to_string(), text);
    assert_eq!(text.parse::<T>().unwrap(), value);
}

#[test]
fn the_types_keep_their_traits_and_their_text() {
    let _ = [is_key::<Colour>, is_key::<Outcome>, is_key::<Point>, is_key::<Size>];
    let _ = [is_key::<Rule>, is_key::<Level>];
    let _ =
        [is_value::<Game>, is_value::<GameError>, is_value::<Limits>, is_value::<ParseLevelError>];

    reads::<_, GameError>("3,4", Point { x: 3, y: 4 });
    reads::<_, GameError>("20x15", Size::new(20, 15).unwrap());
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];
    for (text, rule) in ["freestyle", "standard", "renju", "caro", "caro-exact"].iter().zip(rules) {
        reads::<_, GameError>(text, rule);
    }
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Points, Level::Max];
    for (text, level) in ["easy", "medium", "hard", "points", "max"].iter().zip(levels) {
        reads::<_, ParseLevelError>(text, level);
    }
    assert_eq!((Rule::default(), Level::default()), (Rule::Freestyle, Level::Max));
    assert_eq!((Size::default().width(), Size::default().height()), (15_u8, 15_u8));
    assert_eq!((!Colour::Black).to_string(), "White");
    const CORNER: Point = Point::new(0, 0);
    assert_eq!(CORNER.min(Point::new(1, 1)), CORNER);
}

#[test]
#[cfg(feature = "study")]
fn the_types_of_study_can_be_kept_and_sent() {
    use quinta::{
        Analysis, Book, BookMove, FileError, Format, Line, Mark, Record, ReviewedMove, Solution,
        Stop,
    };

    fn is_opaque<T: Clone + Debug + Send + Sync + 'static>() {}
    let _ = [is_opaque::<Analysis>, is_opaque::<Book>, is_opaque::<BookMove>, is_opaque::<Line>];
    let _ = [is_opaque::<Record>, is_opaque::<ReviewedMove>, is_opaque::<Stop>];
    let _ = [is_key::<Format>, is_key::<Mark>, is_value::<FileError>, is_value::<Solution>];

    let game = Record::read(b"h8 i9").unwrap().game();
    let analyse = || {
        Engine::new(Level::Max)
            .analyse(&game, 1, Limits::default(), &Stop::new(), |_| panic!("the caller's"))
    };
    assert!(std::panic::catch_unwind(analyse).is_err());
}

#[test]
fn each_refusal_keeps_its_kind() {
    let (mut game, far) = (Game::new(Size::default(), Rule::Standard), Point::new(15, 0));
    assert_eq!(game.play(far), Err(GameError::OffBoard(far, Size::default())));
    game.play(Point::new(7, 7)).unwrap();
    assert_eq!(game.play(Point::new(7, 7)), Err(GameError::Taken(Point::new(7, 7))));
    assert!(matches!(Size::new(4, 15), Err(GameError::BadSize(_))));
    assert_eq!("x".parse::<Point>(), Err(GameError::BadPoint("x".into())));
    assert_eq!("go".parse::<Rule>(), Err(GameError::BadRule("go".into())));
    assert!("best".parse::<Level>().unwrap_err().to_string().contains("best"));
}

#[test]
fn an_engine_on_another_thread_finishes_a_game() {
    let mut game = Game::new(Size::default(), Rule::Renju);
    for (x, y) in (0..4).flat_map(|x| [(x, 0), (2 * x, 9)]) {
        game.play(Point::new(x, y)).unwrap();
    }
    let limits = Limits::default().time(Duration::from_secs(60)).depth(4_u32).nodes(1000_u64);
    let mut engine = Engine::new(Level::Max).with_seed(1_u64).with_threads(2_usize);
    let five =
        std::thread::scope(|s| s.spawn(|| engine.choose_move(&game, limits)).join().unwrap());
    game.play(five.unwrap()).unwrap();

    let winner = match game.outcome().unwrap() {
        Outcome::Win(colour @ (Colour::Black | Colour::White)) => Some(colour),
        Outcome::Draw => None,
    };
    assert_eq!((winner, game.stone(Point::new(4, 0))), (Some(Colour::Black), Some(Colour::Black)));
    let (moves, line): (&[Point], &[Point]) = (game.moves(), game.winning_line());
    assert_eq!((moves.len(), line.len(), game.last_move()), (9, 5, five));
    assert_eq!(
        (game.size(), game.rule(), game.to_move()),
        (Size::default(), Rule::Renju, Colour::White)
    );
    assert_eq!(engine.choose_move(&game, limits), None);
    assert_eq!(game.play(Point::new(9, 9)), Err(GameError::GameOver));
    assert_eq!((game.undo(), game.outcome()), (five, None));
}
