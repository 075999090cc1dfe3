// Linked into every program of a ThreadSanitizer build, for what it cannot follow inside libraries.
#include <dlfcn.h>
#include <linux/sched.h>

// QProcess lends its memory to the child. The sanitizer then takes the parent for the child, and ignores its locks.
extern "C" int clone(int (*function)(void*), void* stack, int flags, void* argument, int* parentId, void* storage,
                     int* childId)
{
    const auto next = reinterpret_cast<decltype(&clone)>(dlsym(RTLD_NEXT, "clone"));
    return next(function, stack, flags & CLONE_VFORK ? flags & ~(CLONE_VM | CLONE_VFORK) : flags, argument, parentId,
                storage, childId);
}

// It cannot see Qt Test join its watchdog, or httplib guard its static tables. The engine uses no QWaitCondition.
extern "C" const char* __tsan_default_suppressions() // NOLINT: the sanitizer chose the name
{
    return "race:QWaitCondition::~QWaitCondition\ncalled_from_lib:libQt6Test.so\ncalled_from_lib:libcpp-httplib.so\n";
}
