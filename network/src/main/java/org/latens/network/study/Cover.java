package org.latens.network.study;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.network.Membership;
import org.latens.network.Network;

/** Communities of named variables. A variable may be in several, or in none. Immutable. */
public final class Cover {
  private final Map<String, List<Integer>> memberships;
  private final int count;

  private Cover(Map<String, List<Integer>> memberships, int count) {
    this.memberships = memberships;
    this.count = count;
  }

  /**
   * From each variable's communities, its main one first. Communities may be numbers, names or any
   * other values with {@code equals}.
   */
  public static Cover ofMemberships(Map<String, ? extends List<?>> memberships) {
    Map<Object, Integer> numbers = new HashMap<>();
    Map<String, List<Integer>> numbered = new LinkedHashMap<>();
    memberships.forEach(
        (variable, communities) -> {
          List<Integer> own = new ArrayList<>();
          for (Object community : communities) {
            numbers.putIfAbsent(community, numbers.size() + 1);
            own.add(numbers.get(community));
          }
          numbered.put(variable, own.stream().distinct().toList());
        });
    return new Cover(numbered, numbers.size());
  }

  /** The communities of a fitted network. */
  public static Cover of(Network network) {
    Map<String, List<Integer>> memberships = new LinkedHashMap<>();
    for (Membership membership : network.memberships()) {
      List<Integer> own = new ArrayList<>();
      membership.community().ifPresent(own::add);
      own.addAll(membership.alsoIn());
      memberships.put(membership.variable(), own);
    }
    return ofMemberships(memberships);
  }

  /** From each community's members. A variable's main community is the first that lists it. */
  public static Cover ofCommunities(List<? extends Collection<String>> communities) {
    Map<String, List<Integer>> memberships = new LinkedHashMap<>();
    for (int community = 0; community < communities.size(); community++) {
      for (String variable : communities.get(community)) {
        memberships.computeIfAbsent(variable, name -> new ArrayList<>()).add(community);
      }
    }
    return ofMemberships(memberships);
  }

  /** The variables that were named, in the order given. */
  public List<String> variables() {
    return List.copyOf(memberships.keySet());
  }

  /** The number of communities that have a member. */
  public int count() {
    return count;
  }

  /**
   * The variable's communities, numbered from 1 in order of appearance, its main one first. Empty
   * if it is in none or was not named.
   */
  public List<Integer> communitiesOf(String variable) {
    return memberships.getOrDefault(variable, List.of());
  }
}
