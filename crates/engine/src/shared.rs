//! Shared ownership inside one machine, without the cost of atomic counts.

use std::ops::Deref;
use std::rc::Rc;

/// An `Rc` whose clones all stay in one machine, or on the stack of a function that has borrowed that machine.
///
/// The type is private to the crate, so the compiler refuses any public signature that would hand one out. Do not put
/// one in a static, or in a public type that can be cloned or taken from its machine.
#[derive(Default)]
pub(crate) struct Shared<T: ?Sized>(Rc<T>);

// SAFETY: a machine is not `Sync`, and moves only as a whole and while nothing borrows it. So all owners of a value
// change threads together, and no two threads reach the value or its count at once.
#[allow(unsafe_code)]
unsafe impl<T: ?Sized + Send> Send for Shared<T> {}

impl<T> Shared<T> {
    pub fn new(value: T) -> Shared<T> {
        Shared(Rc::new(value))
    }
}

impl<T: ?Sized> Shared<T> {
    pub fn as_ptr(this: &Shared<T>) -> *const T {
        Rc::as_ptr(&this.0)
    }

    pub fn ptr_eq(this: &Shared<T>, other: &Shared<T>) -> bool {
        Rc::ptr_eq(&this.0, &other.0)
    }

    pub fn has_other_owners(this: &Shared<T>) -> bool {
        Rc::strong_count(&this.0) > 1
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Shared<T> {
        Shared(self.0.clone())
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl From<&str> for Shared<str> {
    fn from(text: &str) -> Shared<str> {
        Shared(text.into())
    }
}

impl<T> FromIterator<T> for Shared<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Shared<[T]> {
        Shared(items.into_iter().collect())
    }
}
