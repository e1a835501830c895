#pragma once

namespace statewalk::detail {

/// A class of the library lets anatomy.hpp see through it with a friend `parts(PartsOf<T>, T&)`,
/// which ties all its members. The tag keeps a derived class, which may have more, from matching.
template <class T>
struct PartsOf {};

}  // namespace statewalk::detail
