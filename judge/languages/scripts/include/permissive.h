/* GCC 14 and Clang 16 made errors of these warnings. Online judges still accept such C. */
#if __GNUC__ >= 14 || __clang_major__ >= 15
#pragma GCC diagnostic warning "-Wimplicit-function-declaration"
#pragma GCC diagnostic warning "-Wimplicit-int"
#pragma GCC diagnostic warning "-Wint-conversion"
#pragma GCC diagnostic warning "-Wincompatible-pointer-types"
#endif
#if __GNUC__ >= 14
#pragma GCC diagnostic warning "-Wreturn-mismatch"
#pragma GCC diagnostic warning "-Wdeclaration-missing-parameter-type"
#endif
