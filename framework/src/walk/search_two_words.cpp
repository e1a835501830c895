#include "walk/search_walk.hpp"

namespace statewalk::detail {

using P = WalkProblem<SmallWalk<2>>;
template ResultOf<P> search_walk(const P&, const Question&, Job&, const Listeners<P>&);

}  // namespace statewalk::detail
