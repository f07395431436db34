//! The centre, conjugacy classes, normal subgroups and Sylow subgroups of a group, from its chain.
//!
//! A subgroup is given as its generators. Random elements guide the searches, but every result is certain.

mod centraliser;
mod centre;
mod classes;
mod colours;
mod faithful;
mod normal;
mod sylow;
mod symmetric;

pub use centre::centre;
pub use classes::{Class, MAX_CLASSES, conjugacy_classes};
pub use faithful::MAX_MOVED_POINTS;
pub use normal::{MAX_NORMAL_SUBGROUPS, derived_subgroup, is_normal, normal_subgroups};
pub use sylow::sylow_subgroup;
pub use symmetric::{Symmetric, is_prime};
