//! Weights by rule of thumb, to play the first games of a training that starts from nothing.

use crate::eval::features::Role;
use crate::eval::{Stance, Tables, Weights, features};
use crate::position::{Combo, Shape};

fn worth(shape: Shape) -> i32 {
    match shape {
        Shape::Blocked | Shape::ClosedOne | Shape::OpenOne | Shape::Banned => 0,
        Shape::ClosedTwo => 1,
        Shape::OpenTwo => 2,
        Shape::WideTwo => 3,
        Shape::FreeTwo => 4,
        Shape::ClosedThree => 5,
        Shape::OpenThree => 10,
        Shape::WideThree | Shape::Four => 12,
        Shape::OpenFour => 30,
        Shape::Five => 60,
    }
}

/// Lines that cross are worth more than their sum: double threats grow from them.
fn combined_worth(shapes: [Shape; 4]) -> i32 {
    let [a, b, c, d] = shapes.map(worth);
    a + b + c + d + (a * (b + c + d) + b * (c + d) + c * d) / 3
}

pub(crate) fn prior_weights() -> Weights {
    let mut weights = vec![0; features::COUNT];
    for (code, &shapes) in Combo::shapes_by_code().iter().enumerate() {
        let worth = combined_worth(shapes).min(400) as i16;
        weights[features::value(code, Role::Mover)] = 12 * worth;
        weights[features::value(code, Role::Waiter)] = 8 * worth;
        for stance in Stance::BOTH {
            weights[features::policy(code, Role::Mover, stance)] = 10 * worth;
            weights[features::policy(code, Role::Waiter, stance)] = 7 * worth;
        }
    }
    Weights { tables: Tables::new(|feature| weights[feature]), network: None }
}
