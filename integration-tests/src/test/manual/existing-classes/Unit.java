package com.acme.world;

class Unit {
  int health;
  private String name;
}
