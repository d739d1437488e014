/* In GCC 13 and 14, a target pragma above the first #include breaks std::allocator.
 * This stands in front of the library's header, and reads it with such pragmas set aside. */
#if __GNUC__ >= 13
#pragma GCC push_options
#pragma GCC reset_options
#endif
#include_next <bits/allocator.h>
#if __GNUC__ >= 13
#pragma GCC pop_options
#endif
