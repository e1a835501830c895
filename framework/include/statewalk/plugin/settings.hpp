#pragma once

// Forwards to Settings, which the checks need too and so is defined below them.

#include <statewalk/space/detail/settings.hpp>
