#include "json.hpp"

// Boost.JSON, compiled once, so that the command needs no library for it.
#include <boost/json/src.hpp>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {

// Boost escapes control characters, but passes on bytes that are not UTF-8.
std::string json_text(const boost::json::value& value) {
  return detail::printable(boost::json::serialize(value));
}

}  // namespace statewalk::driver
