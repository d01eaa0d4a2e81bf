package dev.ratelimit.report.metrics;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** Shows figures as read-only attributes, of types that every JMX client knows. */
final class FigureBean<S> implements DynamicMBean {
  private final String description;
  private final List<Figure<S>> figures;
  private final Supplier<Optional<S>> source;

  /** The source is empty between the removal of a rule and that of its bean. */
  FigureBean(String description, List<Figure<S>> figures, Supplier<Optional<S>> source) {
    this.description = description;
    this.figures = figures;
    this.source = source;
  }

  @Override
  public @Nullable Object getAttribute(String name) throws AttributeNotFoundException {
    List<Attribute> found = getAttributes(new String[] {name}).asList();
    if (found.isEmpty()) {
      throw new AttributeNotFoundException(name);
    }
    return found.get(0).getValue();
  }

  @Override
  public AttributeList getAttributes(String[] names) {
    AttributeList found = new AttributeList();
    Optional<S> snapshot = source.get();
    for (String name : names) {
      for (Figure<S> figure : figures) {
        if (snapshot.isPresent() && figure.attribute.equals(name)) {
          found.add(new Attribute(name, figure.in(snapshot.get())));
        }
      }
    }
    return found;
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException(attribute.getName() + " cannot be set");
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return new AttributeList();
  }

  @Override
  public Object invoke(String name, Object[] arguments, String[] types) throws ReflectionException {
    throw new ReflectionException(new NoSuchMethodException(name));
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    MBeanAttributeInfo[] attributes =
        figures.stream()
            .map(
                f ->
                    new MBeanAttributeInfo(
                        f.attribute, f.type.getName(), f.help, true, false, false))
            .toArray(MBeanAttributeInfo[]::new);
    return new MBeanInfo(getClass().getName(), description, attributes, null, null, null);
  }
}
