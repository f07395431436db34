//! From a Rust value to a [`Term`].

use super::{Term, snake_case};
use crate::{Error, Result};
use serde::ser::{self, Serialize};

pub struct Writer;

/// The items of a list, or the arguments of a compound with this name.
pub struct Parts(Option<&'static str>, Vec<Term>);

impl Parts {
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.1.push(Term::from_value(value)?);
        Ok(())
    }

    fn finish(self) -> Result<Term> {
        Ok(match self.0 {
            Some(name) => Term::compound(&snake_case(name), self.1),
            None => Term::list(self.1),
        })
    }
}

macro_rules! plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Result<Term> {
            Ok(value.into())
        }
    )*};
}

impl ser::Serializer for Writer {
    type Ok = Term;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    plain!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    plain!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);
    plain!(serialize_bool: bool, serialize_f32: f32, serialize_f64: f64, serialize_str: &str);

    fn serialize_char(self, c: char) -> Result<Term> {
        Ok(c.to_string().into())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Term> {
        Ok(Term::list(bytes.iter().copied()))
    }

    fn serialize_none(self) -> Result<Term> {
        Ok(Term::atom("none"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Term> {
        Ok(Term::compound("some", [Term::from_value(value)?]))
    }

    fn serialize_unit(self) -> Result<Term> {
        Ok(Term::atom("[]"))
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<Term> {
        Ok(snake_case(name).into())
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Result<Term> {
        Ok(snake_case(name).into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<Term> {
        Term::from_value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Result<Term> {
        Parts(Some(name), vec![Term::from_value(value)?]).finish()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts> {
        Ok(Parts(None, Vec::new()))
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts> {
        Ok(Parts(None, Vec::new()))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts> {
        Ok(Parts(None, Vec::new()))
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Parts> {
        Ok(Parts(Some(name), Vec::new()))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Parts> {
        Ok(Parts(Some(name), Vec::new()))
    }

    fn serialize_tuple_variant(self, _: &'static str, _: u32, name: &'static str, _: usize) -> Result<Parts> {
        Ok(Parts(Some(name), Vec::new()))
    }

    fn serialize_struct_variant(self, _: &'static str, _: u32, name: &'static str, _: usize) -> Result<Parts> {
        Ok(Parts(Some(name), Vec::new()))
    }
}

macro_rules! by_position {
    ($($trait:ident::$method:ident($($key:ty)?)),*) => {$(
        impl ser::$trait for Parts {
            type Ok = Term;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<()> {
                self.add(value)
            }

            $(fn skip_field(&mut self, key: $key) -> Result<()> {
                Err(Error::Conversion(format!("the field {key} cannot be skipped, as fields go by position")))
            })?

            fn end(self) -> Result<Term> {
                self.finish()
            }
        }
    )*};
}

by_position!(
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(&'static str),
    SerializeStructVariant::serialize_field(&'static str)
);

impl ser::SerializeMap for Parts {
    type Ok = Term;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.add(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add(value)
    }

    fn end(self) -> Result<Term> {
        Ok(Term::list(self.1.chunks(2).map(|pair| Term::compound("-", pair))))
    }
}
