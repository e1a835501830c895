#include "walk/shared_cells.hpp"

#include <algorithm>

#include <statewalk/core/detail/identity.hpp>

namespace statewalk::detail {

SharedCells::SharedCells(std::size_t count) {
  while (std::size_t{1} << shift_ < count) shift_ += branch_bits;
}

bool SharedCells::contains(std::size_t cell) const {
  const void* node = root_.get();
  for (unsigned shift = shift_; node != nullptr && shift != leaf_shift;) {
    shift -= branch_bits;
    node = (*static_cast<const Branch*>(node))[(cell >> shift) % 4].get();
  }
  return node != nullptr &&
         ((*static_cast<const Leaf*>(node))[cell / 64 % 4] >> cell % 64 & 1U) != 0;
}

SharedCells SharedCells::with(std::size_t cell) const {
  SharedCells more = *this;
  more.root_ = added(root_.get(), shift_, cell);
  more.hash_ += combine(combine(1, cell), cell);
  return more;
}

SharedCells::Node SharedCells::added(const void* node, unsigned shift, std::size_t cell) {
  if (shift == leaf_shift) {
    Leaf leaf = node != nullptr ? *static_cast<const Leaf*>(node) : Leaf{};
    leaf[cell / 64 % 4] |= std::uint64_t{1} << cell % 64;
    return std::make_shared<Leaf>(leaf);
  }
  Branch branch = node != nullptr ? *static_cast<const Branch*>(node) : Branch{};
  shift -= branch_bits;
  Node& child = branch[(cell >> shift) % 4];
  child = added(child.get(), shift, cell);
  return std::make_shared<Branch>(std::move(branch));
}

bool SharedCells::are_equal(const void* a, const void* b, unsigned shift) {
  if (a == b || a == nullptr || b == nullptr) return a == b;
  if (shift == leaf_shift) return *static_cast<const Leaf*>(a) == *static_cast<const Leaf*>(b);
  return std::ranges::equal(*static_cast<const Branch*>(a), *static_cast<const Branch*>(b),
                            [&](const Node& left, const Node& right) {
                              return are_equal(left.get(), right.get(), shift - branch_bits);
                            });
}

}  // namespace statewalk::detail
