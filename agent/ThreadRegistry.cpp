// The live platform threads, kept from ThreadStart and ThreadEnd so that listing them stops nobody.
#include "Agent.h"

#include <mutex>
#include <unordered_set>

namespace basquin::agent {
namespace {

struct Registry {
    std::mutex mutex;
    std::unordered_set<jobject> threads; // global references, each also in its thread's JVMTI storage
};

// Never destroyed: daemon threads still end while the process exits.
Registry& registry()
{
    static auto* instance = new Registry;
    return *instance;
}

char endedMarker;

void add(JNIEnv* jni, jthread thread)
{
    const std::lock_guard lock(registry().mutex);
    void* known = nullptr;
    if (jvmti->GetThreadLocalStorage(thread, &known) != JVMTI_ERROR_NONE || known)
        return; // seeding races with both events
    jobject reference = jni->NewGlobalRef(thread);
    if (jvmti->SetThreadLocalStorage(thread, reference) == JVMTI_ERROR_NONE)
        registry().threads.insert(reference);
    else
        jni->DeleteGlobalRef(reference);
}

} // namespace

void JNICALL onThreadStart(jvmtiEnv*, JNIEnv* jni, jthread thread)
{
    add(jni, thread);
    tellOfThreadStart(jni);
}

void JNICALL onThreadEnd(jvmtiEnv*, JNIEnv* jni, jthread thread)
{
    const std::lock_guard lock(registry().mutex);
    void* reference = nullptr;
    jvmti->GetThreadLocalStorage(thread, &reference);
    jvmti->SetThreadLocalStorage(thread, &endedMarker);
    if (registry().threads.erase(static_cast<jobject>(reference)) > 0)
        jni->DeleteGlobalRef(static_cast<jobject>(reference));
}

void seedThreads(JNIEnv* jni)
{
    jint count = 0;
    jthread* threads = nullptr;
    if (jvmti->GetAllThreads(&count, &threads) != JVMTI_ERROR_NONE)
        return;
    for (jint i = 0; i < count; ++i) {
        add(jni, threads[i]);
        jni->DeleteLocalRef(threads[i]);
    }
    jvmti->Deallocate(reinterpret_cast<unsigned char*>(threads));
}

} // namespace basquin::agent

extern "C" JNIEXPORT jobjectArray JNICALL Java_com_basquin_boundary_NativeAgent_liveThreads(JNIEnv* jni, jclass)
{
    auto& registry = basquin::agent::registry();
    jclass threadClass = jni->FindClass("java/lang/Thread");
    const std::lock_guard lock(registry.mutex);
    jobjectArray result = jni->NewObjectArray(static_cast<jsize>(registry.threads.size()), threadClass, nullptr);
    if (!result)
        return nullptr;
    jsize index = 0;
    for (jobject thread : registry.threads)
        jni->SetObjectArrayElement(result, index++, thread);
    return result;
}
