#pragma once

namespace statewalk::driver {

/// Makes this process able to load a plugin that is built with AddressSanitizer. That runtime must
/// be a process's first library, so unless it is there already, this starts the program again with
/// the same `argv`, and returns only in the new one. Throws UsageError if the compiler has none.
void require_sanitizer_runtime(char** argv);

}  // namespace statewalk::driver
