//! Writes instructions into memory.

use super::Slot;
use super::code::{NO_FRAME, Offset, WORD};
use super::dispatch::{Handler, Instruction, SlowPath, handler, slow_path};
use crate::shared::Shared;
use std::any::Any;
use std::mem::MaybeUninit;

/// Code refers to places by number. It is assembled twice, and the second time knows where they all are.
#[derive(Default)]
pub(super) struct Assembler {
    pub words: Vec<MaybeUninit<u64>>,
    /// What the code points to, and must keep alive.
    pub data: Vec<Box<dyn Any + Send>>,
    /// The offset of each place from the start of the code.
    pub places: Vec<usize>,
    /// The offset and the slow path of each instruction, while the code is being made.
    pub instructions: Vec<(usize, SlowPath)>,
}

/// A reference from code to something that the code owns.
pub(super) struct DataRef<T>(*const T);

// SAFETY: it lies in the code that owns the data, and moves with it.
unsafe impl<T: Send> Send for DataRef<T> {}

impl<T> Clone for DataRef<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DataRef<T> {}

impl<T> DataRef<T> {
    pub fn get(&self) -> &T {
        // SAFETY: `self` lies in the code that owns the data.
        unsafe { &*self.0 }
    }
}

impl Assembler {
    /// Starts the second pass.
    pub fn restart(&mut self) {
        self.words.clear();
        self.data.clear();
        self.instructions.clear();
    }

    pub fn here(&self) -> usize {
        self.words.len() * WORD
    }

    pub fn define(&mut self, place: usize) {
        self.places.resize(self.places.len().max(place + 1), 0);
        self.places[place] = self.here();
    }

    /// From the next instruction to a place.
    pub fn offset(&self, place: usize) -> Offset {
        Offset(self.places.get(place).map_or(0, |&target| target as i32 - self.here() as i32))
    }

    pub fn own<T: Any + Send>(&mut self, data: T) -> DataRef<T> {
        let data = Shared::new(data);
        let reference = DataRef(Shared::as_ptr(&data));
        self.data.push(Box::new(data));
        reference
    }

    pub fn emit<I: Instruction + Copy>(&mut self, operands: I) {
        self.emit_with_tail::<I, u8>(operands, &[]);
    }

    pub fn emit_with_tail<I: Instruction + Copy, T: Copy + Send>(&mut self, operands: I, tail: &[T]) {
        const { assert!(align_of::<I>() <= WORD && size_of::<I>().is_multiple_of(align_of::<T>())) };
        let start = self.words.len();
        self.instructions.push((self.here(), slow_path::<I>));
        self.words.resize(start + 1 + (size_of::<I>() + size_of_val(tail)).div_ceil(WORD), MaybeUninit::zeroed());
        let place = self.words[start..].as_mut_ptr();
        // SAFETY: the words just added have room for all three, and the assertion above aligns them.
        unsafe {
            place.cast::<Handler>().write(handler::<I>);
            place.add(1).cast::<I>().write(operands);
            place.add(1).cast::<I>().add(1).cast::<T>().copy_from_nonoverlapping(tail.as_ptr(), tail.len());
        }
    }

    pub fn live_map(&mut self, slots: Option<&[Slot]>) {
        self.live_map_with(slots, 0);
    }

    pub fn live_map_with(&mut self, slots: Option<&[Slot]>, flags: u64) {
        let word = slots.map_or(NO_FRAME, |slots| {
            if slots.iter().all(|&slot| slot < 62) {
                return slots.iter().fold(1, |map, slot| map | 2 << slot);
            }
            let count = slots.iter().map(|&slot| usize::from(slot) / 64 + 1).max().unwrap_or(0);
            let mut table = vec![0; 1 + count];
            table[0] = count as u64;
            slots.iter().for_each(|&slot| table[1 + usize::from(slot) / 64] |= 1 << (slot % 64));
            let address = table.as_ptr().expose_provenance();
            self.data.push(Box::new(table));
            address as u64
        });
        self.words.push(MaybeUninit::new(word | flags));
    }
}
