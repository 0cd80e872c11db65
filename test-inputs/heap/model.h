// A seeded sequence of allocations, launches and frees, beside a simple model of which reads are allowed.
//
// Every block is filled with one byte, and a read that is skipped gives zero. With an even seed, only the
// allowed reads are made, so nothing may be reported. The program defines the functions declared here.
#include <random>
#include <string>

#include "cases.h"
#include "device_sanitizer.h"

constexpr char FILLING = 0x5a;

// In rewritten PTX, a read through an argument that points inside a block is made even if it is then reported.
#ifdef __NVCC__
constexpr bool READS_BEFORE_JUDGING = true;
#else
constexpr bool READS_BEFORE_JUDGING = false;
#endif

static char *make_filled(size_t size, bool is_ordered);
static void give_back(char *start, bool is_ordered);
// Queues a kernel that reads `root[offset]`. The root is its argument, or else it is loaded from `place`.
static void queue_read(char *root, char **place, long offset, char *result);
// Memory that both the host and kernels can use.
static void *make_common(size_t size);
static void wait_for_reads();

struct Block {
  char *start, *end;
  bool is_live, is_pooled, is_ordered;
};

struct Read {
  char *root, *address;
  bool is_allowed, may_be_missed;
  std::string story;
};

struct Model {
  std::vector<Block> blocks;

  const Block *holding(char *address) const {
    for (const Block &block : blocks)
      if (block.start <= address && address < block.end) return &block;
    return nullptr;
  }

  std::string describe(char *address) const {
    char text[99];
    const Block *block = holding(address);
    std::snprintf(text, sizeof text, "%p", address);
    if (block)
      std::snprintf(text, sizeof text, "%p+%td of %td%s%s", block->start, address - block->start,
                    block->end - block->start, block->is_pooled ? ", pooled" : "", block->is_live ? "" : ", freed");
    return text;
  }

  bool allows(char *root, char *address) const {
    const Block *own = holding(root), *landing = holding(address);
    if (!landing || !landing->is_live) return false;
    return !own || own->start != root || landing == own || landing->end == root;
  }
};

// The argument is the seed.
UNLISTED(model) {
  constexpr int STEPS = 1500, SLOTS = 24, SLOT = 64;
  const char *options = std::getenv("DEVSAN_OPTIONS");
  bool has_quarantine = !options || !std::strstr(options, "quarantine_size_mb=0");
  std::mt19937 random(bad);
  auto below = [&](size_t limit) { return random() % limit; };

  Model model;
  auto &blocks = model.blocks;
  std::vector<Read> reads;
  size_t settled = 0;
  // A bad read that is still queued may be missed once its block, or the one before, has gone.
  auto forget = [&](Block &block) {
    const Block *next = model.holding(block.end);
    size_t after = next ? next->end - block.end : 0;
    for (size_t number = settled; number < reads.size(); ++number)
      for (char *at : {reads[number].root, reads[number].address})
        reads[number].may_be_missed |= block.start <= at && at <= block.end + after;
    block = blocks.back(), blocks.pop_back();
  };
  char *pool = make_filled((SLOTS + 2) * SLOT, false), *results = (char *)make_common(STEPS);
  char **places = (char **)make_common(STEPS * sizeof(char *));

  for (int step = 0; step < STEPS; ++step) {
    size_t choice = blocks.size() < 4 ? 0 : below(20);
    if (choice < 3) {
      size_t sizes[] = {1 + below(64), 1 + below(5000), 512 * (1 + below(3)), 16 * (1 + below(4)), 1 + below(1 << 20)};
      size_t size = sizes[below(5)];
      bool is_ordered = below(2);
      char *start = make_filled(size, is_ordered);
      blocks.push_back({start, start + size, true, false, is_ordered});
      continue;
    }
    if (choice < 5) {
      char *start = pool + SLOT * (1 + below(SLOTS));
      Block *old = (Block *)model.holding(start);
      if (old && old->is_live) continue;
      if (old) forget(*old);
      size_t size = below(3) ? 1 + below(SLOT) : SLOT;
      devsan_pool_alloc(start, size);
      blocks.push_back({start, start + size, true, true, false});
      continue;
    }
    Block &own = blocks[below(blocks.size())], &other = blocks[below(blocks.size())];
    if (choice < 9) {
      if (!own.is_live) continue;
      own.is_pooled ? devsan_pool_free(own.start) : give_back(own.start, own.is_ordered);
      own.is_live = false;
      if (!own.is_pooled && !has_quarantine) forget(own);
      continue;
    }

    auto inside = [&](Block &block) { return block.start + below(block.end - block.start); };
    char *roots[] = {own.start, inside(own), own.start, own.end};
    // Only a block that does not fill its last 16 bytes is sure to have rounding.
    char *after = (own.end - own.start) % 16 ? own.end : own.end - 1;
    char *addresses[] = {inside(own), own.start, own.end - 1, after, inside(other), other.end - 1};
    char *root = roots[below(own.is_live ? 4 : 2)], *address = addresses[below(own.is_live ? 6 : 3)];
    // Unknown memory, a pool's own or a freed block may start where this one ends.
    const Block *next = model.holding(own.end);
    if (root == own.end && (after != own.end || own.is_pooled) && !(next && next->is_live)) continue;
    bool is_allowed = model.allows(root, address);
    if (!is_allowed && bad % 2 == 0) continue;
    size_t number = reads.size();
    places[number] = root, results[number] = 1;
    bool is_loaded = below(2);
    queue_read(root, is_loaded ? &places[number] : nullptr, address - root, &results[number]);
    bool is_made = READS_BEFORE_JUDGING && !is_loaded && root != own.start;
    reads.push_back({root, address, is_allowed, is_made, model.describe(root) + " to " + model.describe(address)});
    if (below(16) == 0) wait_for_reads(), settled = reads.size();
  }

  wait_for_reads();
  size_t skipped = 0;
  for (size_t number = 0; number < reads.size(); ++number) {
    const Read &read = reads[number];
    skipped += results[number] == 0;
    if (results[number] != (read.is_allowed ? FILLING : 0) && (read.is_allowed || !read.may_be_missed))
      std::printf("read %zu, from %s, gave %d\n", number, read.story.c_str(), results[number]);
  }
  EXPECT(reads.size() - skipped > 100 && (bad % 2 == 0 || skipped > 100));
  std::puts("done");
}
