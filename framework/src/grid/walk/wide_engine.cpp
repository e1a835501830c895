#include "grid/walk/plain_engine_of.hpp"
#include "grid/walk/wide_walk.hpp"

namespace statewalk::detail {

const PlainEngine wide_engine = PlainEngineOf<WideWalk>::engine;

}  // namespace statewalk::detail
