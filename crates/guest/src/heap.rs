//! An allocator for an instance that serves one request.
//!
//! Blocks are powers of two, cut one after another, and a freed block waits for the next of its
//! size. The first 64 KiB are part of the module's initial memory, so an ordinary request makes
//! the host grow nothing and touches few pages.

#![allow(unsafe_code, reason = "an allocator hands out raw memory")]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_grow;
use std::cell::{Cell, UnsafeCell};
use std::ptr;

const PAGE: usize = 64 * 1024;
/// Room for the link to the next free block.
const SMALLEST: usize = 16;

/// All zeros at first, so it takes no room in the module and no time to set up.
#[global_allocator]
static HEAP: Heap = Heap {
    touched: Cell::new(false),
    next: Cell::new(0),
    end: Cell::new(0),
    free: [const { Cell::new(ptr::null_mut()) }; _],
    first_page: UnsafeCell::new([0; _]),
};

/// Starts one of the host's pages, each of which costs a fault when it is first touched.
#[repr(C, align(4096))]
struct Heap {
    touched: Cell<bool>,
    /// The addresses of the memory that no block has been cut from.
    next: Cell<usize>,
    end: Cell<usize>,
    /// For each power of two, the latest freed block. It starts with a link to the one before.
    free: [Cell<*mut u8>; usize::BITS as usize],
    first_page: UnsafeCell<[u8; PAGE]>,
}

// SAFETY: a module has one thread, as the check below makes sure.
unsafe impl Sync for Heap {}

#[cfg(target_feature = "atomics")]
compile_error!("this allocator is for one thread");

/// Writes to the heap before anything reads it. A page that is read first faults twice: the
/// kernel lends its page of zeros, and then has to take that back.
#[inline(always)]
pub fn touch() {
    // SAFETY: the field is valid for writes, and nothing reads it.
    unsafe { HEAP.touched.as_ptr().write_volatile(true) };
}

/// A layout's size is at most `isize::MAX`, so its power of two fits.
#[inline(always)]
fn block_size(size: usize) -> usize {
    size.max(SMALLEST).next_power_of_two()
}

impl Heap {
    #[inline(always)]
    fn free_list(&self, block_size: usize) -> &Cell<*mut u8> {
        &self.free[block_size.trailing_zeros() as usize % self.free.len()]
    }

    /// The address of a new block, or `None` when memory has run out.
    #[inline(always)]
    fn cut(&self, size: usize, align: usize) -> Option<usize> {
        loop {
            let start = self.next.get().checked_add(align - 1)? & !(align - 1);
            let after = start.checked_add(size)?;
            if after <= self.end.get() {
                self.next.set(after);
                return Some(start);
            }
            self.grow(size.checked_add(align)?)?;
        }
    }

    #[cold]
    fn grow(&self, bytes: usize) -> Option<()> {
        let (start, len) = if self.end.get() == 0 {
            (self.first_page.get().expose_provenance(), PAGE)
        } else {
            let pages = bytes.div_ceil(PAGE);
            // Failure is `usize::MAX`, which overflows here.
            (memory_grow::<0>(pages).checked_mul(PAGE)?, pages * PAGE)
        };
        let end = start.checked_add(len)?;
        if start != self.end.replace(end) {
            self.next.set(start);
        }
        Some(())
    }
}

// SAFETY: a block is cut once from memory that nothing else owns, is at least as large and as
// aligned as its layout, and is handed out again only after it was freed.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let size = block_size(layout.size());
        let list = self.free_list(size);
        let block = list.get();
        if !block.is_null() && block.addr() & (layout.align() - 1) == 0 {
            // SAFETY: `dealloc` left a link at the start of the block.
            list.set(unsafe { block.cast::<*mut u8>().read() });
            return block;
        }
        let start = self.cut(size, layout.align().max(SMALLEST));
        start.map_or(ptr::null_mut(), ptr::with_exposed_provenance_mut)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let earlier = self.free_list(block_size(layout.size())).replace(block);
        // SAFETY: the block is ours again, and is large and aligned enough for a pointer.
        unsafe { block.cast::<*mut u8>().write(earlier) };
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if block_size(size) == block_size(layout.size()) {
            return block;
        }
        // SAFETY: the caller vouches for the block, its layout and the new size.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
