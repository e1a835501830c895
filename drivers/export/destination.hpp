#pragma once

#include <functional>
#include <iosfwd>
#include <string>

namespace statewalk::driver {

/// Sends what `write` puts in its stream to the file `path`, or to standard output for "-". A
/// regular file is replaced only when all of it is written. Throws WriteError.
void write_to(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace statewalk::driver
