#pragma once

// All that a generator needs: check/detail/draft.hpp says what it can do with its Draft.

#include <statewalk/check/detail/draft.hpp>
#include <statewalk/plugin/detail/registration.hpp>

/// Makes `void function(statewalk::Draft&)` the generator of the puzzle called `name`. It writes
/// one case, without the count or the terminator of the file.
#define STATEWALK_GENERATOR(name, function)                               \
  static const ::statewalk::detail::Registration STATEWALK_DETAIL_UNIQUE( \
      statewalk_generator_, __LINE__)(::statewalk::detail::Generator{name, function})
