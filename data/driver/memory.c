// Puts the program's data, heap, thread-local data and stack back as they were at its start.
//
// The few pages that held something then are copied back. All others were zero: those that the
// program has touched are found by mincore, and are zeroed again, which costs far less than a page
// fault. A page that stays zero for some inputs is given back, so one large input does not slow
// the small ones after it.
#include "driver.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

// Beyond these, a fresh process is cheaper: all initialised data is copied for each input, and all
// zeroed data is searched for touched pages.
#define SAVED_LIMIT ((size_t)2 << 20)
#define ZEROED_LIMIT ((size_t)4 << 30)
// The most that the heap, or the stack, may grow by.
#define GROWTH_LIMIT ((size_t)64 << 30)
enum { REGION_LIMIT = 8, SPAN_LIMIT = 1024, PAGES_PER_QUERY = 16384, RSEQ_BYTES = 32 };

// A page's state. A watched one counts up from PAGE_WATCHED for each input that leaves it zero.
enum { PAGE_UNTOUCHED, PAGE_SAVED, PAGE_WATCHED, PAGE_IDLE = PAGE_WATCHED + 8 };

// Whole pages, from `start` to before `end`.
typedef struct {
    char *start;
    char *end;
    char *base;      // the lowest that `start` may become
    uint8_t *states; // for each page from `base`
} Region;

typedef struct {
    char *start;
    size_t size;
} Span;

typedef struct {
    char *address;
    uint8_t *state;
} WatchedPage;

typedef struct {
    size_t page;
    Region regions[REGION_LIMIT];
    size_t region_count;
    Region *heap;
    Region *stack;
    Span spans[SPAN_LIMIT]; // the saved memory, whose bytes follow each other in `saved`
    size_t span_count;
    size_t saved_size;
    WatchedPage *watched;
    size_t watched_count;
    uint8_t resident[PAGES_PER_QUERY];
    _Alignas(64) char saved[SAVED_LIMIT];
} Memory;

static Memory *memory;

extern void *__curbrk;
extern const ptrdiff_t __rseq_offset __attribute__((weak));
int __real___brk(void *address);

static char *page_start(const char *address) {
    return (char *)((uintptr_t)address & ~(memory->page - 1));
}

static char *page_end(const char *address) {
    return page_start(address + memory->page - 1);
}

static uint8_t *state_of(const Region *region, const char *page) {
    return &region->states[(size_t)(page - region->base) / memory->page];
}

static bool is_zero(const char *page) {
    return !page[0] && memcmp(page, page + 1, memory->page - 1) == 0;
}

static bool is_mapped(char *start, size_t pages) {
    return syscall(SYS_mincore, start, pages * memory->page, memory->resident) == 0;
}

static void give_back(char *start, const char *end) {
    if (start < end) {
        syscall(SYS_madvise, start, end - start, MADV_DONTNEED);
    }
}

// Moves down from a page for as long as memory is mapped, but not below `lowest`.
static char *mapped_from(char *start, const char *lowest) {
    for (size_t pages = 1; pages > 0;) {
        size_t size = pages * memory->page;
        if (size <= (size_t)(start - lowest) && is_mapped(start - size, pages)) {
            start -= size;
            pages = pages < PAGES_PER_QUERY ? 2 * pages : pages;
        } else {
            pages /= 2;
        }
    }
    return start;
}

// Starts watching the region's pages that have been touched.
static void find_touched(const Region *region) {
    size_t total = (size_t)(region->end - region->start) / memory->page;
    for (size_t done = 0; done < total; done += PAGES_PER_QUERY) {
        size_t count = total - done < PAGES_PER_QUERY ? total - done : PAGES_PER_QUERY;
        char *first = region->start + done * memory->page;
        if (!is_mapped(first, count)) {
            setjudge_reset_refuse();
        }
        uint8_t *states = state_of(region, first);
        const uint8_t *found = memchr(memory->resident, 1, count);
        while (found) {
            size_t i = (size_t)(found - memory->resident);
            if (states[i] == PAGE_UNTOUCHED) {
                states[i] = PAGE_WATCHED;
                memory->watched[memory->watched_count++] =
                    (WatchedPage){first + i * memory->page, &states[i]};
            }
            found = memchr(found + 1, 1, count - i - 1);
        }
    }
}

// `capacity` is the most that it may span, counted from `base`.
static Region *add_region(char *base, size_t capacity, char *start, char *end) {
    uint8_t *states = setjudge_reserve(capacity / memory->page + 1);
    if (!states || memory->region_count == REGION_LIMIT) {
        setjudge_reset_refuse();
    }
    // One touch must not bring in a huge page, all of which would then be searched.
    syscall(SYS_madvise, start, end - start, MADV_NOHUGEPAGE);
    Region *region = &memory->regions[memory->region_count++];
    *region = (Region){.start = start, .end = end, .base = base, .states = states};
    return region;
}

static void add_span(char *start, const char *end) {
    size_t size = (size_t)(end - start);
    if (memory->span_count == SPAN_LIMIT || size > SAVED_LIMIT - memory->saved_size) {
        setjudge_reset_refuse();
    }
    memory->spans[memory->span_count++] = (Span){start, size};
    memory->saved_size += size;
}

// Has a page copied back after each input, but for the bytes that belong to the kernel's
// restartable sequences.
static void save_page(char *page) {
    char *end = page + memory->page;
    char *rseq = &__rseq_offset ? (char *)__builtin_thread_pointer() + __rseq_offset : NULL;
    if (rseq >= page && rseq < end) {
        add_span(page, rseq);
        page = rseq + RSEQ_BYTES;
    }
    add_span(page, end);
}

// Adds the executable's writable segments. Returns the end of the last, or null for an executable
// with shared libraries, whose calls cannot be wrapped.
static char *add_segments(const struct dl_phdr_info *image) {
    char *read_only_end = NULL;
    for (size_t i = 0; i < image->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &image->dlpi_phdr[i];
        if (segment->p_type == PT_INTERP) {
            return NULL;
        }
        if (segment->p_type == PT_GNU_RELRO) {
            read_only_end =
                page_start((char *)(image->dlpi_addr + segment->p_vaddr + segment->p_memsz));
        }
    }
    char *end = NULL;
    for (size_t i = 0; i < image->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &image->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) {
            continue;
        }
        if (segment->p_memsz > ZEROED_LIMIT) {
            return NULL;
        }
        char *start = (char *)(image->dlpi_addr + segment->p_vaddr);
        char *zeroed = page_end(start + segment->p_filesz);
        end = page_end(start + segment->p_memsz);
        start = start < read_only_end ? read_only_end : page_start(start);
        if (start < zeroed) {
            add_span(start, zeroed);
        }
        add_region(zeroed, (size_t)(end - zeroed), zeroed, end);
    }
    return end;
}

// The executable comes first among the loaded objects.
static int visit_executable(struct dl_phdr_info *image, size_t size, void *data_end) {
    (void)size;
    *(char **)data_end = add_segments(image);
    return 1;
}

bool setjudge_memory_save(char *stack, char *top) {
    int program_errno = errno;
    memory = setjudge_reserve(sizeof *memory);
    if (!memory) {
        return false;
    }
    memory->page = getauxval(AT_PAGESZ);
    size_t most_pages = (2 * GROWTH_LIMIT + ZEROED_LIMIT) / memory->page;
    memory->watched = setjudge_reserve(most_pages * sizeof *memory->watched);
    char *data_end = NULL;
    dl_iterate_phdr(visit_executable, &data_end);
    if (!memory->watched || !data_end) {
        return false;
    }
    // A static program's thread-local data, such as errno, lies at the start of its heap.
    char *heap_end = page_end(__curbrk);
    char *heap = mapped_from(heap_end, data_end < heap_end ? data_end : NULL);
    if ((char *)&errno < heap || (char *)&errno >= heap_end) {
        return false;
    }
    memory->heap = add_region(heap, GROWTH_LIMIT, heap, heap_end);
    top = page_end(top);
    memory->stack = add_region(top - GROWTH_LIMIT, GROWTH_LIMIT, page_start(stack), top);
    memory->stack->start = mapped_from(memory->stack->start, memory->stack->base);

    for (size_t i = 0; i < memory->region_count; i++) {
        find_touched(&memory->regions[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < memory->watched_count; i++) {
        WatchedPage page = memory->watched[i];
        if (is_zero(page.address)) {
            memory->watched[kept++] = page;
        } else {
            *page.state = PAGE_SAVED;
            save_page(page.address);
        }
    }
    memory->watched_count = kept;

    errno = program_errno;
    char *copy = memory->saved;
    for (const Span *span = memory->spans; span < memory->spans + memory->span_count; span++) {
        memcpy(copy, span->start, span->size);
        copy += span->size;
    }
    return true;
}

static size_t zero_watched(void) {
    size_t zeroed = 0;
    char *idle = NULL; // neighbours are given back in one call
    char *idle_end = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < memory->watched_count; i++) {
        WatchedPage page = memory->watched[i];
        if (!is_zero(page.address)) {
            memset(page.address, 0, memory->page);
            *page.state = PAGE_WATCHED;
            zeroed++;
        } else if (++*page.state == PAGE_IDLE) {
            *page.state = PAGE_UNTOUCHED;
            if (page.address != idle_end) {
                give_back(idle, idle_end);
                idle = page.address;
            }
            idle_end = page.address + memory->page;
            continue;
        }
        memory->watched[kept++] = page;
    }
    give_back(idle, idle_end);
    memory->watched_count = kept;
    return zeroed;
}

size_t setjudge_memory_restore(bool faulted) {
    if (faulted) {
        memory->stack->start = mapped_from(memory->stack->start, memory->stack->base);
        for (size_t i = 0; i < memory->region_count; i++) {
            find_touched(&memory->regions[i]);
        }
    }
    size_t zeroed = zero_watched();
    const char *copy = memory->saved;
    for (const Span *span = memory->spans; span < memory->spans + memory->span_count; span++) {
        memcpy(span->start, copy, span->size);
        copy += span->size;
    }
    return zeroed;
}

// The real break only ever rises, so the heap's pages stay mapped from one input to the next.
static int move_break(void *address) {
    if (!setjudge_resetting) {
        return __real___brk(address);
    }
    Region *heap = memory->heap;
    char *wanted = address;
    if (wanted < heap->start) {
        return 0; // as the kernel does, which is how the break is asked for
    }
    if (wanted > heap->end) {
        char *end = page_end(wanted);
        if ((size_t)(end - heap->base) > GROWTH_LIMIT || syscall(SYS_brk, end) != (long)end) {
            errno = ENOMEM;
            return -1;
        }
        heap->end = end;
    }
    give_back(page_end(wanted), page_end(__curbrk));
    __curbrk = wanted;
    return 0;
}
WRAP(brk, move_break);
WRAP(__brk, move_break);
