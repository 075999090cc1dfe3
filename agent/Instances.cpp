// Finds the objects of a class, which is how a late valve finds Tomcat's engine.
#include "Agent.h"

extern "C" JNIEXPORT jobjectArray JNICALL Java_com_basquin_boundary_NativeAgent_instancesOf(JNIEnv* jni, jclass,
                                                                                            jclass type)
{
    jvmtiEnv* tagger = basquin::agent::newTagger(jni);
    if (!tagger)
        return jni->NewObjectArray(0, type, nullptr);
    const auto mark = [](jlong, jlong, jlong* tag, void*) {
        *tag = 1;
        return JVMTI_ITERATION_CONTINUE;
    };
    const jlong marked = 1;
    jint count = 0;
    jobject* found = nullptr;
    if (tagger->IterateOverInstancesOfClass(type, JVMTI_HEAP_OBJECT_EITHER, mark, nullptr) == JVMTI_ERROR_NONE)
        tagger->GetObjectsWithTags(1, &marked, &count, &found, nullptr);

    jobjectArray result = jni->NewObjectArray(count, type, nullptr);
    for (jint i = 0; result && i < count; ++i)
        jni->SetObjectArrayElement(result, i, found[i]);
    tagger->Deallocate(reinterpret_cast<unsigned char*>(found));
    tagger->DisposeEnvironment();
    return result;
}
