/* Stands in for glibc's header, so that int64_t is a long long, as on macOS and 32-bit systems. */
#pragma once
#include <bits/types.h>

typedef signed char int8_t;
typedef signed short int16_t;
typedef signed int int32_t;
typedef signed long long int64_t;
