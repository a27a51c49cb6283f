//! Thousands of games at once, so that the teacher gets its questions in batches.

use std::io::{BufRead, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};
use rayon::slice::ParallelSliceMut;

use super::player::Player;
use super::wire::{self, Message, OPINION_BYTES, Opinion};
use crate::train::games::{GameWriter, PlayedGame, Recipe};

/// The board of each batch of games. While the teacher answers one batch, the others play on.
const SIDES: [u8; 5] = [15, 15, 15, 15, 20];
const GAMES_PER_FILE: u32 = 20_000;

pub(crate) struct TeacherPlay {
    pub(crate) folder: PathBuf,
    pub(crate) seed: u64,
    /// For each move.
    pub(crate) visits: u32,
    /// The games of a batch.
    pub(crate) batch: usize,
}

/// The way to the teacher. It answers in the order that it was asked.
struct Line<W> {
    output: W,
    /// Gets each question's place for its answer.
    waiting: Sender<Sender<Vec<u8>>>,
}

impl TeacherPlay {
    /// Plays until `input` ends.
    pub(crate) fn run(&self, mut input: impl BufRead, output: impl Write + Send) -> Result<()> {
        let ((waiting, askers), (ended, games)) = (mpsc::channel(), mpsc::channel());
        let line = Arc::new(Mutex::new(Line { output, waiting }));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        std::thread::scope(|scope| {
            let mut threads = vec![scope.spawn(|| self.store(games))];
            threads.extend(SIDES.map(|side| {
                let (seed, line, ended) = (rng.random(), line.clone(), ended.clone());
                scope.spawn(move || self.play_batch(side, seed, &line, &ended))
            }));
            drop((line, ended));
            for asker in askers {
                // A thread ends early only by failing. An asker that gets no answer ends too.
                let has_failed = threads.iter().any(|thread| thread.is_finished());
                let mut answers = vec![0; self.batch * OPINION_BYTES];
                if input.read_exact(&mut answers).is_ok() && !has_failed {
                    let _ = asker.send(answers);
                }
            }
            threads.into_iter().try_for_each(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn play_batch(
        &self,
        side: u8,
        seed: u64,
        line: &Mutex<Line<impl Write>>,
        ended: &Sender<PlayedGame>,
    ) -> Result<()> {
        let seeds = (0..self.batch as u64).map(|n| seed.wrapping_add(n));
        let players = seeds.map(|seed| Player::new(side, self.visits, seed));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        let boards = vec![0; self.batch * wire::board_bytes(side)];
        let (mut questions, mut answers) = (Message { boards, opinions: Vec::new() }, Vec::new());
        loop {
            let boards = questions.boards.par_chunks_mut(wire::board_bytes(side));
            let play = |(n, (player, board)): (usize, (&mut Player, _))| {
                if let Some(answer) = answers.chunks(OPINION_BYTES).nth(n) {
                    let opinion = Opinion::read(answer, side);
                    ensure!(opinion.is_sound(), "the teacher's training has broken down");
                    player.hear(opinion)?;
                }
                player.ask(board)
            };
            let games = players.par_iter_mut().zip(boards).enumerate().map(play);
            let mut lessons = Message::default();
            for (game, its_lessons) in games.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
                lessons = lessons.append(its_lessons);
                ended.send(game).context("the games cannot be stored")?;
            }
            let (asker, answer) = mpsc::channel();
            let mut line = line.lock().unwrap_or_else(PoisonError::into_inner);
            line.waiting.send(asker).context("nobody reads the answers")?;
            lessons.send(side, &mut line.output)?;
            questions.send(side, &mut line.output)?;
            drop(line);
            let Ok(new) = answer.recv() else { return Ok(()) };
            answers = new;
        }
    }

    /// Files and games are numbered in the order that the games end, so later ones are better.
    fn store(&self, games: Receiver<PlayedGame>) -> Result<()> {
        let mut games = games.into_iter().peekable();
        for file in 0.. {
            if games.peek().is_none() {
                break;
            }
            let path = self.folder.join(format!("teacher-{:016x}-{file:03}.games", self.seed));
            let (seed, weights) = (self.seed.wrapping_add(file), Recipe::TEACHER);
            let recipe = Recipe { seed, nodes: self.visits, rule: None, weights, is_tuning: false };
            let mut fill = || {
                let (mut writer, earlier) = GameWriter::open(&path, recipe)?;
                ensure!(earlier.is_empty(), "it holds games already: choose another seed");
                for (number, game) in (0..GAMES_PER_FILE).zip(&mut games) {
                    writer.add(PlayedGame { number, ..game })?;
                }
                writer.flush()
            };
            fill().with_context(|| path.display().to_string())?;
        }
        Ok(())
    }
}
