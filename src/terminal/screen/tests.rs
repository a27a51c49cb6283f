use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::*;
use crate::engine::Level;
use crate::game::testing::points;
use crate::game::{Game, Point, Rule};
use crate::record::Rows;
use crate::study::{Opponent, Players, Session};

fn app(size: &str, opponent: Opponent, moves: &str) -> App {
    let game = Game::with_moves(size.parse().unwrap(), Rule::Renju, &points(moves)).unwrap();
    let players = Players { opponent, ..Players::default() };
    App::new(Sitting::new(Session::new(game, players, 1), Rows::Top), String::new())
}

fn render(app: &mut App, (width, height): (u16, u16), palette: &Palette) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| layout::draw(frame, app, palette)).unwrap().buffer.clone()
}

fn text(app: &mut App) -> String {
    render(app, (80, 24), &Palette::MONOCHROME).content.iter().map(|cell| cell.symbol()).collect()
}

fn press(app: &mut App, keys: &str) {
    for key in keys.chars() {
        let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        app.handle(&Event::Key(code.into()));
    }
}

fn click(app: &mut App, Position { x: column, y: row }: Position) {
    let kind = MouseEventKind::Down(MouseButton::Left);
    app.handle(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
}

fn settle(app: &mut App) {
    app.tend_search();
    while app.is_searching() {
        thread::sleep(TICK);
        app.tend_search();
    }
}

#[test]
fn an_opening_is_explained_and_answered_by_keys() {
    let mut app = app("15", Opponent::Friend, "");
    press(&mut app, "eyamaguchi\n\n");
    let screen = text(&mut app);
    assert!(screen.contains("+ o•+") && screen.contains("must place move 2, White's"), "{screen}");
    press(&mut app, ":h7\n:i7\n2\n");
    let screen = text(&mut app);
    assert!(screen.contains("Kagetsu") && screen.contains("[y] stay  [w] swap"), "{screen}");
    press(&mut app, "w:g9\n:g7\n:j7\n");
    assert_eq!(text(&mut app).matches('*').count(), 2);
    press(&mut app, ":j7\npp");
    assert!(text(&mut app).contains("Draw: both sides passed"));
}

#[test]
fn arrows_clicks_and_typed_points_play() {
    for screen in [(80, 24), (120, 50)] {
        let mut app = app("19", Opponent::Friend, "");
        app.handle(&Event::Key(KeyCode::Left.into()));
        press(&mut app, "\n:c2\n");
        render(&mut app, screen, &Palette::COLOUR);
        for corner in points("0,0 18,18") {
            let cell = app.viewport.cell_of(corner).unwrap();
            click(&mut app, cell);
        }
        assert_eq!(app.session().game().moves(), points("8,9 2,1 0,0 18,18"));
        let &(undo, _) = app.controls.iter().find(|&&(_, key)| key == 'u').unwrap();
        click(&mut app, undo.as_position());
        assert_eq!(app.session().game().moves().len(), 3);
    }
}

#[test]
fn the_last_stone_the_hint_and_banned_points_are_marked() {
    let mut app = app("15", Opponent::Friend, "5,7 0,0 6,7 0,2 7,5 0,4 7,6 0,6");
    press(&mut app, "h");
    settle(&mut app);
    let screen = text(&mut app);
    assert!(screen.contains("o o !") && screen.contains(" 7 x•"), "{screen}");
    let hint = app.viewport.cell_of(app.hint.unwrap()).unwrap();
    assert_eq!(render(&mut app, (80, 24), &Palette::COLOUR)[hint].symbol(), "?");
    assert_eq!(app.session().game().moves().len(), 8);
}

#[test]
fn a_win_is_highlighted_in_colour_only_where_colour_is_wanted() {
    let mut app = app("15", Opponent::Friend, "0,0 0,5 1,0 2,5 2,0 4,5 3,0 6,5 4,0");
    assert!(text(&mut app).contains("Black wins"));
    let cells = render(&mut app, (80, 24), &Palette::COLOUR).content;
    assert_eq!(cells.iter().filter(|cell| Some(cell.bg) == Palette::COLOUR.winning.bg).count(), 5);
    let cells = render(&mut app, (80, 24), &Palette::MONOCHROME).content;
    assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn undo_while_the_computer_thinks_discards_its_reply() {
    let mut app = app("15", Opponent::Computer, "7,7 8,8");
    press(&mut app, ":level max\n:h9\n");
    app.tend_search();
    assert!(text(&mut app).contains("thinking"));
    press(&mut app, "u");
    settle(&mut app);
    assert_eq!(app.session().game().moves(), points("7,7 8,8"));
    press(&mut app, "d:h9\n");
    settle(&mut app);
    assert_eq!(
        (app.session().players.level, app.session().game().moves().len()),
        (Level::Ladder1, 4)
    );
}

#[test]
fn rows_are_labelled_as_moves_are_named() {
    for (rows, top_row) in [(Rows::Top, " 1 o"), (Rows::Bottom, " 5 . . . . .")] {
        let session = app("5", Opponent::Friend, "").session().clone();
        let mut app = App::new(Sitting::new(session, rows), String::new());
        press(&mut app, ":a1\n");
        let screen = text(&mut app);
        assert!(screen.contains(" 1 o") && screen.find(top_row) < screen.find(" 3 ."), "{screen}");
    }
}

#[test]
fn keys_walk_the_tree_and_its_comments_are_shown() {
    let mut app = app("15", Opponent::Friend, "7,7 8,8");
    press(&mut app, "[:a1\nmToo far\n[");
    assert!(text(&mut app).contains("Next: i9, a1"));
    press(&mut app, "2");
    assert!(text(&mut app).contains("> Too far"));
    press(&mut app, "{}");
    assert_eq!(app.session().game().moves(), points("7,7 8,8"));
}

#[test]
fn difficulty_shows_only_against_the_computer() {
    let mut app = app("15", Opponent::Computer, "");
    assert!(text(&mut app).contains("Level: medium"));
    press(&mut app, "o");
    assert!(!text(&mut app).contains("Level"));
}

#[test]
fn a_big_board_scrolls_with_the_cursor() {
    let mut app = app("30", Opponent::Friend, "");
    assert!(text(&mut app).contains('↓'));
    for _ in 0..40 {
        app.handle(&Event::Key(KeyCode::Down.into()));
    }
    assert!(!text(&mut app).contains('↓'));
    assert!(app.viewport.cell_of(Point::new(15, 29)).is_some());
}

#[test]
fn a_screen_of_any_size_shows_only_points_that_can_be_clicked() {
    for size in ["5", "32x5", "32"] {
        let mut app = app(size, Opponent::Friend, "4,4");
        for screen in (0..30).chain([80, 132]).flat_map(|w| [0, 1, 5, 6, 14, 68].map(|h| (w, h))) {
            let area = render(&mut app, screen, &Palette::COLOUR).area;
            for point in app.session().game().size().points() {
                let Some(cell) = app.viewport.cell_of(point) else { continue };
                assert!(area.contains(cell) && app.viewport.point_at(cell) == Some(point));
            }
        }
    }
}
