#include "grid/walk/plain_engine_of.hpp"
#include "grid/walk/small_walk.hpp"

namespace statewalk::detail {

const PlainEngine four_word_engine = PlainEngineOf<SmallWalk<4>>::engine;

}  // namespace statewalk::detail
