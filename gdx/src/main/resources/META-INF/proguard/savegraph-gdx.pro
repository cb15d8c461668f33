# The adapters find these members by name.
-keepclassmembers class com.badlogic.gdx.utils.Object* { protected int place(java.lang.Object); }
-keepclassmembers class com.badlogic.ashley.core.* { <fields>; }
-keepclassmembers class com.badlogic.gdx.utils.Object* { <fields>; }
-dontwarn com.badlogic.ashley.**
# A table that keeps a saved order is saved as the superclass of its superclass.
-keep,allowobfuscation class com.badlogic.gdx.utils.OrderedMap, com.badlogic.gdx.utils.OrderedSet
