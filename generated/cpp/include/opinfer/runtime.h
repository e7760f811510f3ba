// Copied here by opgen. Do not edit.
// What generated rules run on. It is not for other code: its names may change with any release.
#pragma once

#include "opinfer/runtime/builtins.h"
#include "opinfer/runtime/call.h"
#include "opinfer/runtime/value.h"
