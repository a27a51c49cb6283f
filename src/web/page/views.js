// The types of the back end's answers. The page knows no rules: it draws these.

/** @typedef {[number, number]} Point Column and row, from 0 at the top left. */
/** @typedef {Point | null} Turn A stone, or a pass. */
/** @typedef {"black" | "white"} Colour */
/** @typedef {Record<string, string | null>} Link A game, as the fields of the page's address. */
/**
 * What every mode shows.
 * @typedef {object} View
 * @property {Link} link
 * @property {number} width
 * @property {number} height
 * @property {Point[]} black
 * @property {Point[]} white
 * @property {Turn[]} turns Of the whole line. The first `ply` are on the board.
 * @property {number} ply
 * @property {Colour} to_move
 * @property {Colour | "draw" | null} outcome
 * @property {string} status
 * @property {Point[]} winning_line
 * @property {Point[]} banned
 * @property {string | null} opening
 * @property {{aggression: number, totals: [Point, number][]} | null} heat
 * @property {[Colour, string, Point][]} threats The strongest first.
 * @property {boolean} can_undo
 * @property {Colour} [decider]
 * @property {boolean} [takes_point]
 * @property {boolean} [awaits_reply]
 * @property {string | null} [news]
 */
/**
 * @typedef {object} GameParts
 * @property {boolean} can_take_back
 * @property {string | null} explanation
 * @property {Point[]} zone
 * @property {Point[]} offers
 * @property {{word: string, label: string}[]} options
 * @typedef {View & GameParts} GameView
 */
/** @typedef {{index: number, point: Turn, grade: string, has_comment: boolean}} Branch */
/** @typedef {{point: Point, value: string | null, label: string | null, comment: string}} BookMove */
/**
 * @typedef {object} StudyParts
 * @property {Link} position The link without the moves that are not on the board.
 * @property {{taken: Branch, others: Branch[], unnamed: number}[]} forks One for each turn.
 * @property {Branch[]} next
 * @property {boolean} is_main_line
 * @property {string} title
 * @property {string} game_comment
 * @property {string} comment
 * @property {[Point, string][]} marks
 * @property {[Point, string][]} labels
 * @property {boolean} can_redo
 * @property {number} revision
 * @property {number} times_turned
 * @property {number} tree_moves
 * @property {Review | null} review
 * @property {{positions: number, comment: string, moves: BookMove[]} | null} book
 * @typedef {View & StudyParts} StudyView
 */
/**
 * A move and the play that should follow, judged for the side to move.
 * @typedef {{moves: Point[], depth: number, win_rate: number, proved: "win" | "loss" | null}} Candidate
 */
/** @typedef {{mark: string, better: Point, better_line: Point[], refutation: Point[]}} Fault */
/**
 * The position after `ply` moves, with Black's win rate, and the fault of the move played from it.
 * @typedef {{ply: number, to_move: Colour, win_rate: number, fault: Fault | null}} Verdict
 */
/** @typedef {{turns: Turn[], verdicts: Verdict[]}} Review The verdicts are in the order of play. */

export {};
