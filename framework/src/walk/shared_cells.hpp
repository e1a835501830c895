#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace statewalk::detail {

/// An immutable set of cell numbers: a radix tree whose copies share their nodes. Adding a cell
/// makes one new node on each level, so the sets along a walk take memory linear in its length.
class SharedCells {
 public:
  SharedCells() = default;
  /// An empty set, for numbers below `count`.
  explicit SharedCells(std::size_t count);

  [[nodiscard]] bool contains(std::size_t cell) const;
  /// This set and `cell`, which must not be in it.
  [[nodiscard]] SharedCells with(std::size_t cell) const;

  friend bool operator==(const SharedCells& a, const SharedCells& b) {
    return a.hash_ == b.hash_ && are_equal(a.root_.get(), b.root_.get(), a.shift_);
  }
  friend std::size_t hash_value(const SharedCells& cells) { return cells.hash_; }

 private:
  using Node = std::shared_ptr<const void>;  // Null if it holds no cell.
  using Leaf = std::array<std::uint64_t, 4>;
  using Branch = std::array<Node, 4>;

  /// A node spans 2^shift cells.
  static constexpr unsigned leaf_shift = 8;
  static constexpr unsigned branch_bits = 2;

  static Node added(const void* node, unsigned shift, std::size_t cell);
  static bool are_equal(const void* a, const void* b, unsigned shift);

  Node root_;
  unsigned shift_ = leaf_shift;
  std::size_t hash_ = 0;  // The sum of the cells' hashes.
};

}  // namespace statewalk::detail
