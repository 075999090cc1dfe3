#pragma once

#include <jvmti.h>

#include <string>

namespace basquin::agent {

// Set once, before any event or native method can run.
extern jvmtiEnv* jvmti;

void JNICALL onThreadStart(jvmtiEnv*, JNIEnv* jni, jthread thread);
void JNICALL onThreadEnd(jvmtiEnv*, JNIEnv* jni, jthread thread);
void seedThreads(JNIEnv* jni);

void JNICALL onClassFile(jvmtiEnv*, JNIEnv* jni, jclass, jobject loader, const char* name, jobject, jint length,
                         const unsigned char* code, jint* newLength, unsigned char** newCode);

void JNICALL onSampledAllocation(jvmtiEnv*, JNIEnv*, jthread, jobject, jclass, jlong sizeBytes);
void JNICALL onMonitorWait(jvmtiEnv*, JNIEnv*, jthread, jobject);
void JNICALL onMonitorEntered(jvmtiEnv*, JNIEnv* jni, jthread, jobject monitor);
// On a new thread, before it runs anything.
void tellOfThreadStart(JNIEnv* jni);

bool isGrowing(JNIEnv* jni, jclass type);
// What a sampled object is recorded as. It stands for this many bytes.
void recordSite(JNIEnv* jni, jobject object, double bytes);
void recordSurvivor(JNIEnv* jni, jobject object, double bytes, jint group, jint request);

// Takes over a string that JVMTI has allocated.
inline std::string take(char* text)
{
    std::string result = text ? text : "";
    jvmti->Deallocate(reinterpret_cast<unsigned char*>(text));
    return result;
}

// An environment that can tag objects, and takes its tags with it when it is disposed of. May be null.
jvmtiEnv* newTagger(JNIEnv* jni);

} // namespace basquin::agent
