use redwire::{BlockPos, Build};
use redwire_diagnosis::Diff;

use crate::{bare, plan, with};

fn diff(old: Build, new: Build) -> Diff {
    bare(old).diff(&bare(new), None)
}

fn lines(changes: &[impl ToString]) -> Vec<String> {
    changes.iter().map(ToString::to_string).collect()
}

#[test]
fn a_missing_wire_breaks_a_connection() {
    let diff = diff(plan(&["L--->*"]), plan(&["L- ->*"]));
    assert_eq!((diff.blocks.len(), diff.blocks[0].pos), (1, BlockPos::new(2, 1, 0)));
    assert_eq!(diff.blocks[0].new, None);
    assert_eq!(lines(&diff.connections), ["- the lever at 0,1,0 to the repeater at 4,1,0"]);
}

#[test]
fn a_longer_way_changes_the_loss() {
    let diff = diff(plan(&["L----->*", ""]), plan(&["L-- -->*", "  ---"]));
    assert_eq!(
        lines(&diff.connections),
        ["~ the lever at 0,1,0 to the repeater at 6,1,0: loss 4 -> 6"]
    );
}

#[test]
fn a_delay_changes_a_block_and_no_connection() {
    let diff = diff(plan(&["L->*"]), plan(&["L-4*"]));
    assert_eq!((diff.blocks.len(), diff.connections.len(), diff.is_same()), (1, 0, false));
}

#[test]
fn power_alone_is_no_difference() {
    let on =
        [([0, 1, 0], "lever[face=floor,powered=true]"), ([1, 1, 0], "redstone_lamp[lit=true]")];
    let diff = diff(plan(&["L*"]), with(plan(&["L*"]), &on));
    assert_eq!((diff.is_same(), diff.states.len()), (true, 2));
}

#[test]
fn a_block_that_moves_the_corner_is_one_difference() {
    let old = || plan(&["L->-*"]);
    let new = || with(old(), &[([-3, 0, -2], "stone"), ([9, 4, 1], "stone")]);
    let diff = diff(old(), new());
    assert_eq!(diff.offset, BlockPos::new(-3, 0, -2));
    assert_eq!(lines(&diff.blocks), ["+ -3,0,-2 stone", "+ 9,4,1 stone"]);
    assert_eq!(diff.connections, []);

    let by_corners = bare(old()).diff(&bare(new()), Some(BlockPos::default()));
    assert_eq!(by_corners.connections.len(), 4);
}

#[test]
fn builds_are_laid_on_each_other_wherever_they_are() {
    let diff = diff(plan(&["L->-*"]), plan(&["#", "", "   L->-*", "", "          #"]));
    assert_eq!((diff.offset, diff.connections.len()), (BlockPos::new(-3, 0, -2), 0));
}
