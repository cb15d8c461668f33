package com.acme;

public class Size {
  public float width, height;
}
