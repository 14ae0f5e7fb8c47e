using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

public class Store { float v = 5f; public float this[int i] { get { return v; } set { v = value; } } public float V => v; }
public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    Store store = new Store();

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { store[0] = 10f; vy = store.V; }
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
