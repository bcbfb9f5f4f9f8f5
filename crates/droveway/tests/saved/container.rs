//! The container, whatever it holds.

use droveway::{SavedHeader, SavedKind};
use random_calls::saved::{chunks, loosened, sealed};

use crate::files::*;

/// The magic number and the version.
const START: usize = 16;

/// Without the derived chunks, and whatever the compressor.
fn facts(file: &[u8]) -> Vec<u8> {
    let mut chunks = chunks(file);
    chunks.retain(|(tag, _)| tag[0].is_ascii_uppercase());
    loosened(&[sealed(&chunks)])
}

#[test]
fn each_kind_is_written_again_with_all_its_facts_in_the_documented_container() {
    let orders = [
        "HEAD GRID WALL OBST AREA PREP",
        "HEAD LAYT TILE TILE TILE TILE SOLD LINK PREP",
        "HEAD LAYT TILE",
        "HEAD CRWD AGNT MOVE work",
        "HEAD CRWD AGNT MOVE work",
        "HEAD FLCK BOID COLL BEAC",
        "HEAD STEP PART PART PART",
    ];
    for ((kind, file), order) in ALL.into_iter().zip(orders) {
        let (header, again) =
            (SavedHeader::read(file).unwrap(), read_and_write(kind, file).unwrap());
        assert_eq!((header.kind, header.version), (kind, 1));
        assert!(chunks(&again).iter().map(|(tag, _)| tag).eq(order.split(' ').map(str::as_bytes)));
        assert!(sealed(&chunks(&again)) == again && facts(&again) == facts(file), "{kind:?}");
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_or_goes_on_is_refused() {
    for (kind, file) in ALL {
        for length in 0..file.len() {
            let words = if length < 12 { "not a Droveway file" } else { "cut short" };
            assert_refused(kind, &file[..length], words);
        }
        assert_refused(kind, &file.repeat(2), "after its end");
    }
}

#[test]
fn a_file_with_any_bit_or_byte_flipped_is_refused() {
    for (kind, file) in ALL {
        for index in 0..file.len() {
            for bits in [1, 2, 4, 8, 16, 32, 64, 128, 255] {
                let mut altered = file.to_vec();
                altered[index] ^= bits;
                assert_refused(kind, &altered, "file");
            }
        }
    }
}

#[test]
fn a_file_that_has_lost_a_whole_chunk_is_refused() {
    for (kind, file) in ALL {
        let mut lengths = chunks(file).into_iter().map(|(_, content)| content.len() + 16);
        let mut start = START + lengths.next().unwrap();
        for length in lengths {
            assert_refused(kind, &[&file[..start], &file[start + length..]].concat(), "checksum");
            start += length;
        }
    }
}

#[test]
fn a_file_of_another_kind_or_a_later_release_is_refused_as_that() {
    assert_refused(SavedKind::NavMesh, GRID, "a grid, not a mesh");
    assert_refused(SavedKind::Grid, TILE, "a tile, not a grid");
    assert_refused(SavedKind::MeshCrowd, GRID_CROWD, "a crowd on a grid, not a crowd on a mesh");
    for (kind, file) in ALL {
        assert_refused(kind, &[&file[..12], &[2], &file[13..]].concat(), "version 2");
    }
    assert_refused(SavedKind::Grid, &sealed(&[(*b"HEAD", vec![7])]), "a later release");
}

#[test]
fn derived_chunks_that_it_does_not_know_are_passed_over() {
    for (kind, file) in ALL {
        for place in 1..=chunks(file).len() {
            let mut chunks = chunks(file);
            chunks.insert(place, (*b"xtra", vec![1, 2, 3]));
            let [with, without] =
                [&sealed(&chunks), file].map(|it| read_and_write(kind, it).unwrap());
            assert!(with == without, "{kind:?}");
        }
    }
}
