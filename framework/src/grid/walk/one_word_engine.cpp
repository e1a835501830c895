#include "grid/walk/plain_engine_of.hpp"
#include "grid/walk/small_walk.hpp"

namespace statewalk::detail {

const PlainEngine one_word_engine = PlainEngineOf<SmallWalk<1>>::engine;

}  // namespace statewalk::detail
