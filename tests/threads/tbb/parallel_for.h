#include "tests/threads/tbb/StandIn.h"
