package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.bind.Instantiator;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.Comparators;
import dev.savegraph.internal.reflect.jdk.ConstructorItems;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tests, while a save can still be refused, that a load will get from a constructor what no file
 * can hold: a lambda, a comparator or a collection whose class the schema lacks. It makes a sample
 * of the owner, or of an object whose constructor makes the owner, and compares.
 */
final class ConstructorCheck {
  private static final int MOST_SAMPLES = 16;
  private static final int MAX_DEPTH = 16;

  /**
   * Says that the constructor puts this at the node, or makes it the comparator of what is there.
   */
  record Claim(ValueNode node, Object code, boolean isComparator) {}

  private final ReflectiveSave save;
  private final Map<ExistingClass, Object> samples = new HashMap<>();

  /** For each object that was sampled, the sample's counterpart of all that it holds. */
  private final IdentityHashMap<Object, IdentityHashMap<Object, Object>> pairings =
      new IdentityHashMap<>();

  private @Nullable IdentityHashMap<Object, List<Object>> holders;

  ConstructorCheck(ReflectiveSave save) {
    this.save = save;
  }

  void run(List<Claim> claims) {
    Set<ValueNode> supplied = new HashSet<>();
    List<Claim> failed = new ArrayList<>();
    for (Claim claim : claims) {
      if (holds(claim)) {
        supplied.add(claim.node.first);
      } else {
        failed.add(claim);
      }
    }
    for (Claim claim : failed) {
      if (!supplied.contains(claim.node.first)) {
        throw claim.node.fault(problem(claim));
      }
      claim.node.isBorrowed = true;
    }
  }

  private static String problem(Claim claim) {
    Class<?> type = claim.code.getClass();
    boolean isLambda = type.isSynthetic() || (claim.isComparator && Reflection.isFromJdk(type));
    String subject = claim.isComparator ? "has a comparator that is " : "is ";
    if (isLambda) {
      return subject
          + "a lambda, and not the one that a constructor puts there when a load runs it. Use a class in its place,"
          + " and run `derive` again";
    }
    return subject
        + "a "
        + type.getTypeName()
        + ", which the schema does not name; "
        + (Reflection.isFromJdk(type) && !type.isEnum()
            ? "declare it as an extern, and give it an adapter"
            : "name that class to `derive`");
  }

  private boolean holds(Claim claim) {
    ValueNode.Site site = claim.node.site;
    ExistingClass type = site.ownerClass;
    if (site.owner == null || type == null || type.isRecord || site.field.isData()) {
      return false;
    } else if (site.isConstant
        && site.field.isFinal()
        && (claim.isComparator || claim.node.parent == null)) {
      return true;
    }
    boolean isCollection = claim.isComparator || Items.isContainer(claim.code);
    if (isCollection && claim.node.parent == null) {
      boolean isPromised = claim.isComparator ? site.field.hasOneSource : site.field.isRefilled;
      if (type.hasFactory ? isPromised : claim.isComparator && site.isCertain()) {
        return true;
      } else if (!claim.isComparator && !site.field.isRefilled) {
        return false;
      }
    } else if (!claim.isComparator
        && !claim.code.getClass().isSynthetic()
        && !(claim.code instanceof Comparator)) {
      return false; // It has a state, which would be lost.
    }
    List<Object> makers = new ArrayList<>(List.of(site.owner));
    for (int i = 0; i < makers.size() && i < MOST_SAMPLES; i++) {
      if (isMadeBy(makers.get(i), claim, false) || isMadeBy(makers.get(i), claim, true)) {
        return true;
      }
      for (Object holder : holders().getOrDefault(makers.get(i), List.of())) {
        if (makers.size() < MOST_SAMPLES && !containsSame(makers, holder)) {
          makers.add(holder);
        }
      }
    }
    return false;
  }

  private static boolean containsSame(List<Object> objects, Object wanted) {
    for (Object each : objects) {
      if (each == wanted) {
        return true;
      }
    }
    return false;
  }

  /** {@code isTailored} asks for a sample from this object's own arguments, where there are any. */
  private boolean isMadeBy(Object maker, Claim claim, boolean isTailored) {
    ExistingClass type = save.bindings.existing(maker.getClass());
    boolean asksFactory =
        type != null && type.hasFactory && claim.isComparator && maker == claim.node.site.owner;
    if (type == null
        || (!asksFactory
            && (!type.runsConstructor()
                || (isTailored && type.instantiator.arguments.isEmpty())))) {
      return false;
    }
    IdentityHashMap<Object, Object> pairing = isTailored ? null : pairings.get(maker);
    if (pairing == null) {
      Object sample = isTailored ? null : samples.get(type);
      try {
        if (sample == null) {
          sample = asksFactory ? sampleFromFactory(type, maker) : type.instantiator.sample(maker);
        }
      } catch (RuntimeException e) {
        throw claim.node.fault(
            "needs a lambda from the "
                + (asksFactory ? "factory" : "constructor")
                + " of "
                + type.type.name()
                + ", which threw "
                + e
                + " when the save tried it. Use a class in place of the lambda, and run `derive` again",
            e);
      }
      samples.put(type, sample);
      pairing = new IdentityHashMap<>();
      pair(maker, sample, pairing, 0);
      pairings.put(maker, pairing);
    }
    Object owner = pairing.get(claim.node.site.owner);
    Object made = owner == null ? null : counterpart(claim.node, owner);
    if (claim.isComparator) {
      made =
          Items.comparator(
              Wrapper.of(made) == Wrapper.SET_FROM_MAP && made != null
                  ? save.probe.firstReferent(made)
                  : made);
    } else if (Items.isContainer(claim.code)) {
      return made != null && made.getClass() == claim.code.getClass();
    }
    return made != null && isAlike(claim.code, made, claim, pairing, 0);
  }

  /** The factory gets blank stand-ins for the objects in the fields, so it cannot change those. */
  private Object sampleFromFactory(ExistingClass type, Object like) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (JavaField field : type.fields) {
      Object value = field.get(like);
      ExistingClass held =
          value == null || !field.valueType.holdsObject()
              ? null
              : save.bindings.existing(value.getClass());
      if (held != null && !held.isRecord) {
        fields.put(field.name, held.instantiator.createBare());
      } else if (field.valueType.kind == ValueType.Kind.LEAF && !field.valueType.holdsObject()) {
        fields.put(field.name, value);
      }
    }
    return type.instantiator.withoutTraces(
        () -> save.context.bindings.callbacks().sampleOf(type.javaClass, fields));
  }

  private @Nullable Object counterpart(ValueNode node, Object owner) {
    if (node.parent == null) {
      return node.site.field.get(owner);
    }
    Object around = counterpart(node.parent, owner);
    if (node.position == ValueNode.INNER) {
      return around == null || Wrapper.of(around) == null ? null : save.probe.firstReferent(around);
    }
    return new ConstructorItems(around).at(node.position, node.key);
  }

  /** Pairs what a load would fill with what it would be filled with. */
  private void pair(
      @Nullable Object saved,
      @Nullable Object made,
      IdentityHashMap<Object, Object> pairing,
      int depth) {
    if (saved == null
        || made == null
        || saved.getClass() != made.getClass()
        || depth > MAX_DEPTH
        || pairing.containsKey(saved)) {
      return;
    }
    ExistingClass type = save.bindings.existing(saved.getClass());
    if (type != null) {
      pairing.put(saved, made);
      for (JavaField field : type.fields) {
        pair(field.get(saved), field.get(made), pairing, depth + 1);
      }
      for (Field field : type.unsaved) {
        Object own = Reflection.valueOf(field, made);
        if (own != null) {
          pairing.putIfAbsent(Reflection.valueOf(field, saved), own);
        }
      }
    } else if (Items.isContainer(saved)
        || JdkValues.ofValue(saved.getClass()) != null
        || (saved.getClass().isArray() && Items.size(saved) == Items.size(made))) {
      pairing.put(saved, made);
      if (saved instanceof Object[] || saved instanceof List) {
        @Nullable Object[] ours = Items.parts(saved);
        @Nullable Object[] theirs = Items.parts(made);
        for (int i = 0; i < Math.min(ours.length, theirs.length); i++) {
          pair(ours[i], theirs[i], pairing, depth + 1);
        }
      }
    }
  }

  /** Whether two pieces of code are the same, and have captured values that are paired. */
  private boolean isAlike(
      @Nullable Object saved,
      @Nullable Object made,
      Claim claim,
      IdentityHashMap<Object, Object> pairing,
      int depth) {
    if (Items.isSame(saved, made) || (made != null && pairing.get(saved) == made)) {
      return true;
    } else if (saved == null || made == null || depth > MAX_DEPTH) {
      return false;
    }
    JavaField field = claim.node.site.field;
    Class<?> type = saved.getClass();
    if (type != made.getClass()) {
      // Javac makes a lambda in a field's initialiser once for each constructor.
      if (!field.isRefilled
          || !field.hasSeveralConstructors()
          || !type.isSynthetic()
          || !made.getClass().isSynthetic()) {
        return false;
      }
    } else if (!type.isSynthetic() && !(saved instanceof Comparator)) {
      return field.isRefilled && claim.isComparator;
    }
    List<@Nullable Object> ours = captured(saved);
    List<@Nullable Object> theirs = captured(made);
    if (ours == null || theirs == null) {
      return field.isRefilled;
    }
    boolean alike = ours.size() == theirs.size();
    for (int i = 0; alike && i < ours.size(); i++) {
      alike = isAlike(ours.get(i), theirs.get(i), claim, pairing, depth + 1);
    }
    return alike;
  }

  /** Null if its module does not tell. */
  private @Nullable List<@Nullable Object> captured(Object code) {
    List<@Nullable Object> values = new ArrayList<>();
    Object reversed = Comparators.reversedIn(code);
    List<@Nullable Object> ofLambda =
        Reflection.isFromJdk(code.getClass()) ? save.probe.capturedBy(code) : null;
    if (reversed != null) {
      values.add(reversed);
    } else if (ofLambda != null) {
      values.addAll(ofLambda);
    } else {
      for (Field field : Reflection.instanceFields(code.getClass(), null)) {
        if (!Reflection.open(field)) {
          return null;
        }
        values.add(Reflection.valueOf(field, code));
      }
    }
    return values;
  }

  /** For each existing object, those that hold it in a field, or in an array or list there. */
  private IdentityHashMap<Object, List<Object>> holders() {
    IdentityHashMap<Object, List<Object>> found = holders;
    if (found != null) {
      return found;
    }
    found = new IdentityHashMap<>();
    for (Object object : save.context.objects()) {
      ExistingClass type = save.bindings.existing(object.getClass());
      for (JavaField field : type == null ? List.<JavaField>of() : type.fields) {
        Object value = Instantiator.isPassed(field) || field.isSuper() ? null : field.get(object);
        for (Object held :
            value instanceof Object[] || value instanceof List
                ? Items.parts(value)
                : new Object[] {value}) {
          if (held != null && !Items.isScalar(held)) {
            found.putIfAbsent(held, new ArrayList<>());
            found.get(held).add(object);
          }
        }
      }
    }
    holders = found;
    return found;
  }
}
