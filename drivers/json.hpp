#pragma once

#include <string>

#include <boost/json/value.hpp>

namespace statewalk::driver {

/// `value` as valid JSON, whatever bytes its strings hold.
std::string json_text(const boost::json::value& value);

}  // namespace statewalk::driver
